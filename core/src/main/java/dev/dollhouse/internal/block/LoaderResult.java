package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The result of one call of a value cache's loader, with what the loader depended on. The times are
 * those of {@link Dependencies}.
 *
 * @param personal whether it read the user or the request
 * @param tags those of the queries, values and blocks that it used
 */
public record LoaderResult<V>(
    @Nullable V value,
    @Nullable Exception failure,
    boolean personal,
    Set<String> tags,
    long freshUntil,
    long deadline,
    long began) {
  /** Returns the result for a value that the application gave directly, without a load. */
  public static <V> LoaderResult<V> given(@Nullable V value) {
    return new LoaderResult<>(
        value, null, false, Set.of(), Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE);
  }

  /** Calls the loader on this thread. */
  public static <V> LoaderResult<V> of(Engine engine, Supplier<? extends @Nullable V> loader) {
    RequestState state = RequestState.current();
    if (state == null) {
      try (RequestState.Attachment attached = new RequestState(engine, null).attach()) {
        return of(engine, loader);
      }
    }
    engine.environment().beforeRender();
    var reads = new RenderRecorder(engine, state, LoaderScope.INSTANCE, null);
    int usesBefore = state.uses;
    var value = new AtomicReference<@Nullable V>();
    Exception failure = null;
    try {
      state.watch(reads, unused -> value.set(loader.get()));
    } catch (Exception e) {
      // Kotlin and Lombok throw checked exceptions that no signature declares.
      failure = e;
    }
    boolean personal =
        reads.refusal() != null
            || state.uses != usesBefore
            || reads.reads().keys().inputs().anyMatch(input -> !isShared(engine, input));
    if (personal) {
      reads.refuse(NotCached.NOTHING_TO_FIX);
    }
    Dependencies used =
        reads.dependencies(
            Dependencies.onTags(reads.reads().tags().tags(engine.shapes, List.of())));
    return new LoaderResult<>(
        value.get(),
        failure,
        personal,
        Set.copyOf(used.tags()),
        used.freshUntil(),
        used.deadline(),
        used.began());
  }

  private static boolean isShared(Engine engine, Input input) {
    return input.kind() == Input.Kind.CONTEXT
        || input.kind() == Input.Kind.APPLICATION_ATTRIBUTE
        || (input.kind() == Input.Kind.PART
            && engine.settings().partsForAll().contains(input.name()));
  }

  /**
   * Returns the values of the parts that are in every key. Returns none if a part's own function is
   * what asks for a cached value, which would otherwise recurse.
   */
  public static List<@Nullable Object> partsForAll(Engine engine, @Nullable RequestState current) {
    if (current == null) {
      var state = new RequestState(engine, null);
      try (RequestState.Attachment attached = state.attach()) {
        return partsForAll(engine, state);
      }
    }
    List<@Nullable Object> values = new ArrayList<>();
    if (!current.findingPart) {
      current.mute();
      try {
        engine.settings().partsForAll().forEach(name -> values.add(current.part(engine, name)));
      } finally {
        current.unmute();
      }
    }
    return values;
  }
}
