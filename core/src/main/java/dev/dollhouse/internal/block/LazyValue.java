package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Source;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What {@code cache.lazy} returns.
 *
 * <p>A block keys it by the {@linkplain LoaderKey call} that would load it, so a hit needs no load.
 * The load is {@linkplain RecordedLoad recorded} wherever it happens, and each render that uses the
 * value is told all that the load did. A block therefore gets the same key and tags whether it
 * loads the value itself or finds it loaded.
 */
public sealed class LazyValue<T extends @Nullable Object> implements Supplier<T>
    permits ThymeleafLazyValue {
  private static final boolean THYMELEAF =
      Frameworks.has("org.thymeleaf.context.ILazyContextVariable");

  /** Whether any lazy value has been made. Until then, the JSP tags need not look for any. */
  private static volatile boolean inUse;

  private final Engine engine;
  private final Callable<? extends T> loader;
  private final List<String> attributesAtCall;

  /** Not a monitor, which would pin a virtual thread during the query. */
  private final ReentrantLock loading = new ReentrantLock();

  private volatile @Nullable Loaded<T> loaded;

  /**
   * How the one load ended.
   *
   * @param recorded null if the cache is off
   */
  private record Loaded<T extends @Nullable Object>(
      @Nullable T value, @Nullable Throwable failure, @Nullable RecordedLoad recorded) {}

  LazyValue(Engine engine, Callable<? extends T> loader) {
    this.engine = engine;
    this.loader = loader;
    this.attributesAtCall = engine.environment().requestAttributes();
  }

  public static <T extends @Nullable Object> LazyValue<T> of(
      Engine engine, Callable<? extends T> loader) {
    if (!inUse) {
      inUse = true;
    }
    return THYMELEAF ? ThymeleafLazyValue.create(engine, loader) : new LazyValue<>(engine, loader);
  }

  public static boolean isInUse() {
    return inUse;
  }

  /** Tells whether it has loaded without a failure. */
  public final boolean hasValue() {
    Loaded<T> result = loaded;
    return result != null && result.failure() == null;
  }

  /** Gives the value to the application's code, which may change it. */
  @Override
  public final T get() {
    T value = forView();
    RecordedLoad recorded = requireNonNull(loaded).recorded();
    if (recorded != null) {
      recorded.markGivenToCode();
    }
    return value;
  }

  /** Returns the value, loading it if this is the first use. */
  @JsonValue
  @SuppressWarnings("NullAway") // It is null only if the loader gave that.
  public final T forView() {
    Loaded<T> result = loaded;
    result = result != null ? result : loadOnce();
    RequestState state = RequestState.current();
    RenderRecorder reader = state == null ? null : state.top();
    if (reader != null && result.recorded() != null) {
      result.recorded().reportTo(reader);
    }
    if (result.failure() == null) {
      return result.value();
    } else if (reader != null) {
      // The template may catch it, and the next load may succeed.
      reader.refuse(NotCached.NOTHING_TO_FIX);
    }
    throw new LazyFailure(result.failure(), attributesAtCall).raise();
  }

  private Loaded<T> loadOnce() {
    loading.lock();
    try {
      Loaded<T> result = loaded;
      if (result == null) {
        result = load();
        loaded = result;
      }
      return result;
    } finally {
      loading.unlock();
    }
  }

  private Loaded<T> load() {
    RequestState state = RequestState.current();
    if (state == null && engine.isOn()) {
      try (RequestState.Attachment attached = new RequestState(engine, null).attach()) {
        return load();
      }
    }
    RecordedLoad recorded = state == null ? null : new RecordedLoad(state, loader);
    try {
      return new Loaded<>(recorded == null ? loader.call() : recorded.run(loader), null, recorded);
    } catch (Throwable failure) {
      return new Loaded<>(null, failure, recorded);
    }
  }

  /**
   * Returns the call that gives the value. Once it is loaded, that is the call as it was made. The
   * request state must be muted.
   */
  LoaderKey call(RequestState state) {
    return call(state, List.of());
  }

  LoaderKey call(RequestState state, List<Object> within) {
    Loaded<T> result = loaded;
    if (result == null) {
      return LoaderKey.of(state, loader, within);
    }
    return result.recorded() == null ? LoaderKey.NONE : result.recorded().callFor(state);
  }

  boolean hasLoader(Object other) {
    return loader == other;
  }

  /** Names the loader's place. It does not load the value, since frameworks log their models. */
  @Override
  public final String toString() {
    return engine.loaderPlaces.of(loader).label();
  }

  /** What a block does with a lazy value. */
  enum Read implements Operation {
    /** Gives the key of its call, or null if that has none. */
    KEY,

    /**
     * Loads a value whose call has no key. Every hit then loads it too, and reads it like any
     * variable.
     */
    LOAD;

    @Override
    public Kind kind() {
      return this == KEY ? Kind.STATE : Kind.CODE;
    }

    @Override
    public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
      var lazy = (LazyValue<?>) requireNonNull(arguments[0]);
      if (this == LOAD) {
        return lazy.forView();
      }
      RequestState state = requireNonNull(RequestState.current());
      return state.unwatched(() -> lazy.call(state).key());
    }

    @Override
    public String describe(List<String> arguments) {
      return arguments.get(0);
    }
  }
}
