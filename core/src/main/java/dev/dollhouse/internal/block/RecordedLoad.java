package dev.dollhouse.internal.block;

import dev.dollhouse.internal.block.LoaderKey.Obstacle;
import dev.dollhouse.internal.key.KeyBuilder;
import dev.dollhouse.internal.store.Input;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** All that the one load of a lazy value depended on, kept for each render that uses the value. */
final class RecordedLoad {
  /** Outside a request, how long after its load a value still counts as just loaded. */
  private static final long FRESH_MILLIS = 1000;

  private static final List<Input> CONTEXT =
      List.of(Input.TENANCY, Input.THREAD_LOCALS, Input.LOCALE);

  private final RequestState state;
  private final Engine engine;
  private final LoaderKey call;
  private final RepeatedCall reports = new RepeatedCall();
  private final long startedAt;

  /** The context as it was when the load began, and the inputs that it read as it ended. */
  private final Map<Input, @Nullable Object> inputs = new HashMap<>();

  /**
   * The queries that ran after the load. They count too, since the value may have run them, as a
   * MyBatis result does with lazy loading.
   */
  private Collection<DataReads.Query> laterQueries = List.of();

  private @Nullable RenderRecorder lastReader;
  private volatile @Nullable Original original;
  private volatile boolean givenToCode;

  /** A value, and the key that its content had when it was loaded, or null if it has none. */
  private record Original(Object value, @Nullable Object content) {}

  RecordedLoad(RequestState state, Object loader) {
    this.state = state;
    this.engine = state.engine();
    this.startedAt = engine.now();
    this.call = state.unwatched(() -> LoaderKey.of(state, loader, List.of()));
  }

  /** Runs the loader, out of sight of the renders in progress. */
  <T extends @Nullable Object> T run(Callable<T> loader) throws Exception {
    engine.environment().beforeRender();
    LazyLoadCheck before =
        call.key() != null && state.isCacheable() ? state.unwatched(this::begin) : null;
    var recorder = new RenderRecorder(engine, state, LoaderScope.INSTANCE, null);
    recorder.reportOnlyTo(reports);
    int muted = state.unmuteAll();
    state.push(recorder);
    state.loads().beginLazyLoad();
    Object result = null;
    try {
      T value = loader.call();
      result = value;
      call.values().forEach(recorder::tagFrom);
      recorder.tagFrom(value);
      return value;
    } finally {
      state.pop(recorder);
      laterQueries = state.loads().endLazyLoad();
      state.mute();
      try {
        end(before, result, recorder.refusal());
      } finally {
        state.muteAgain(muted);
      }
    }
  }

  /** The request state must be muted. */
  private LazyLoadCheck begin() {
    CONTEXT.forEach(input -> inputs.put(input, snapshotOf(state, input)));
    return new LazyLoadCheck(state, call);
  }

  /** The request state must be muted. */
  private void end(
      @Nullable LazyLoadCheck before, @Nullable Object value, @Nullable NotCached byOtherThread) {
    if (byOtherThread != null) {
      reports.report(render -> render.refuse(byOtherThread));
    }
    if (before != null) {
      original = value == null ? null : new Original(value, contentOf(value));
      Obstacle obstacle = before.obstacleAfter(value, this::tagsOfLoad);
      if (obstacle != null) {
        giveUp(obstacle);
      }
      for (Input input : reports.inputs()) {
        if (!input.kind().isOfView() && !inputs.containsKey(input)) {
          inputs.put(input, snapshotOf(state, input));
          giveUpIfOpaque(input);
        }
      }
    }
  }

  /**
   * Gives up if the load read an attribute that cannot be keyed. An opaque one, such as a session's
   * cart, may change unseen. A request-scoped bean does not exist before the load, so a lookup
   * cannot read it.
   */
  private void giveUpIfOpaque(Input input) {
    Object value = input.kind().isIgnorable() ? inputs.get(input) : null;
    boolean isRequestBean = input.kind() == Input.Kind.ATTRIBUTE && Cause.isOfBean(input.name());
    if (value == null || (!isRequestBean && contentOf(value) != null)) {
      return;
    }
    String name = input.name().replace(Cause.SCOPED_BEAN, "");
    giveUp(Obstacle.noKey(call.code().get(0), "reads `" + name + '`'));
  }

  private Collection<String> tagsOfLoad() {
    var listener = new RenderRecorder(engine, state, LoaderScope.INSTANCE, null);
    reports.reportTo(listener);
    return listener.dependencies(Dependencies.NONE).tags();
  }

  /**
   * Refuses the renders that use this load. From now on hits load this code's values, and read them
   * like any variable.
   */
  private void giveUp(Obstacle obstacle) {
    engine.loaderPlaces.obstacles.putIfAbsent(call.code(), obstacle);
    reports.report(render -> render.refuse(NotCached.NOTHING_TO_FIX));
  }

  private @Nullable Object snapshotOf(RequestState now, Input input) {
    return new KeyBuilder(engine.shapes, unused -> true).snapshot(engine.inputs().read(now, input));
  }

  /** Notes that the application's code has had the value, and may have changed any of it. */
  void markGivenToCode() {
    givenToCode = true;
  }

  /** Returns null if the value has no key. */
  private @Nullable Object contentOf(Object value) {
    var content = new KeyBuilder(engine.shapes, state::isUnloaded);
    return content.addContent(value) ? List.of(content.identity(), content.version()) : null;
  }

  /**
   * Tells whether the value may differ from what was loaded. The controller may have changed it for
   * one visitor, or a getter may have cached something in it.
   */
  private boolean mayHaveChanged() {
    Original before = original;
    if (before == null) {
      return false;
    }
    return before.content() == null
        ? givenToCode
        : !before.content().equals(contentOf(before.value()));
  }

  /**
   * Returns the call, if making it now would give the same value. Otherwise the value has no key.
   * The request state must be muted.
   */
  LoaderKey callFor(RequestState now) {
    if ((now != state && !isFreshFor(now)) || mayHaveChanged()) {
      return LoaderKey.NONE;
    }
    for (Map.Entry<Input, @Nullable Object> input : inputs.entrySet()) {
      if (!Objects.equals(input.getValue(), snapshotOf(now, input.getKey()))) {
        return LoaderKey.NONE;
      }
    }
    return call;
  }

  /**
   * Tells whether a value that was loaded under another request state still counts as just loaded.
   * That is only so outside web requests, where each block has its own state, and only if no purge
   * has come since.
   */
  private boolean isFreshFor(RequestState now) {
    return state.web() == null
        && now.web() == null
        && now.engine() == engine
        && now.position(engine).equals(state.position(engine))
        && engine.now() - startedAt <= FRESH_MILLIS;
  }

  /** Tells a render all that the load did, as if it had run there. */
  void reportTo(RenderRecorder reader) {
    if (reader == lastReader && !reader.isInRepeatedCall()) {
      return;
    }
    lastReader = reader.isInRepeatedCall() ? lastReader : reader;
    reader.ranUnseenCode();
    reports.reportTo(reader);
    if (RequestState.current() == state) {
      laterQueries.forEach(reader::ran);
    } else {
      reader.dependOn(
          Dependencies.onData(List.of(), Long.MAX_VALUE, Long.MAX_VALUE, state.began(engine)));
      reader.dependOn(
          engine.otherThreads.since(state.otherThreadsFrom, state.token()).asDependencies());
    }
  }
}
