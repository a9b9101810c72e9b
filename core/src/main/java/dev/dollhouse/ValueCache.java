package dev.dollhouse;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.Durations;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.settings.Settings;
import dev.dollhouse.internal.value.Encoding;
import dev.dollhouse.internal.value.ValueSpec;
import dev.dollhouse.internal.value.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Caches the results of a slow query or a flaky API, in the same store as the blocks. Thread-safe.
 *
 * <pre>{@code
 * ValueCache<String, String> commits =
 *     cache.values("github-commits", Codec.text(), Duration.ofHours(1))
 *         .staleWhileRefresh(Duration.ofMinutes(10))
 *         .staleOnError(Duration.ofDays(1))
 *         .build(sha -> github.commit(sha));
 * String json = commits.get(sha);
 * }</pre>
 *
 * <p>A key is anything that a block's {@code key} may be. Null is a value like any other. A block
 * or page that uses a value expires no later than the value, and is purged when the value changes.
 *
 * <p>The loader must depend on the key alone. If it reads the user or the request, its result is
 * not stored.
 */
public final class ValueCache<K extends @Nullable Object, V> {
  private final Values<K, V> values;

  private ValueCache(Values<K, V> values) {
    this.values = values;
  }

  /**
   * Returns the value for a key, and loads it if it is not cached. Concurrent callers share one
   * load. Within one request the result is the same object each time, unless that request changes
   * or purges the value.
   *
   * @throws RuntimeException the loader's own, if there is no last good value to give instead
   * @throws CompletionException caused by a {@code TimeoutException}, if the loader took too long
   * @throws RejectedExecutionException if there is a timeout and the executor has no room
   */
  public @Nullable V get(K key) {
    return values.get(key);
  }

  /** Like {@link #get} for each key, in order, with at most one round trip to a shared store. */
  public Map<K, @Nullable V> getAll(Iterable<? extends K> keys) {
    return values.getAll(keys);
  }

  /**
   * Stores a new value for a key. It purges the older copies, and the blocks and pages that used
   * them.
   */
  @CanIgnoreReturnValue
  public PurgeStatus put(K key, @Nullable V value) {
    return PurgeStatus.of(values.put(key, value));
  }

  /**
   * Loads the value again now, while other callers still get the old one. If its bytes have
   * changed, this purges the older copies, and the blocks and pages that used them. If the loader
   * throws, so does this method, and the old value stays.
   */
  @CanIgnoreReturnValue
  public @Nullable V refresh(K key) {
    return values.refresh(key);
  }

  /**
   * Purges a key's value, and the blocks and pages that used it. A purged value is never served
   * stale, even if the loader fails.
   */
  @CanIgnoreReturnValue
  public PurgeStatus invalidate(K key) {
    return PurgeStatus.of(values.invalidate(key));
  }

  /** Collects a value cache's options. Each method rejects a bad value at once. */
  public static final class Builder<V> {
    private final Engine engine;
    private final String name;
    private final Codec<V> codec;
    private final Duration ttl;
    private final List<String> tags = new ArrayList<>();
    private Duration staleWhileRefresh = Duration.ZERO;
    private Duration staleOnError = Duration.ZERO;
    private Duration retryAfter = Duration.ofMinutes(5);
    private @Nullable Duration timeout;
    private @Nullable Executor executor;
    private boolean shared;

    Builder(Engine engine, String name, Codec<V> codec, Duration ttl) {
      this.engine = engine;
      this.name = Settings.word(name);
      checkArgument(
          this.name.matches("[^,/\\p{Cntrl}]{1,100}"),
          "The value cache name \"%s\" is blank, over 100 characters, or holds a comma or slash. Choose one such as \"github-commits\".",
          name);
      this.codec = requireNonNull(codec);
      this.ttl = duration("ttl", ttl);
    }

    private Duration duration(String option, Duration value) {
      return Durations.of("The value cache " + name + ": " + option, value);
    }

    /**
     * For this long past the TTL, callers get the old value while one background job loads anew.
     */
    @CanIgnoreReturnValue
    public Builder<V> staleWhileRefresh(Duration time) {
      staleWhileRefresh = duration("staleWhileRefresh", time);
      return this;
    }

    /** For this long past the TTL, callers get the old value if the loader throws or times out. */
    @CanIgnoreReturnValue
    public Builder<V> staleOnError(Duration time) {
      staleOnError = duration("staleOnError", time);
      return this;
    }

    /**
     * Sets how long to wait before a key's failed loader is tried again. It applies only while
     * callers can get the old value. The default is 5 minutes.
     */
    @CanIgnoreReturnValue
    public Builder<V> retryAfter(Duration time) {
      retryAfter = duration("retryAfter", time);
      return this;
    }

    /**
     * Interrupts a load after this long, and counts it as failed. Every load then runs on the
     * executor.
     */
    @CanIgnoreReturnValue
    public Builder<V> timeout(Duration time) {
      timeout = duration("timeout", time);
      return this;
    }

    /**
     * Sets where background refreshes and loads with a timeout run. The default is a pool of up to
     * 8 threads that belongs to the cache.
     */
    @CanIgnoreReturnValue
    public Builder<V> executor(Executor executor) {
      this.executor = requireNonNull(executor);
      return this;
    }

    /**
     * Leaves the application's thread-locals and Shiro's user out of the keys, so that all callers
     * share a value. Use it only if the loader depends on none of them. Hibernate's tenant and
     * filters, and a routing data source's target, stay in the key.
     */
    @CanIgnoreReturnValue
    public Builder<V> shared() {
      shared = true;
      return this;
    }

    /** Adds tags or models by which all the values can be purged. */
    @CanIgnoreReturnValue
    public Builder<V> tags(Object... modelsOrTags) {
      tags.addAll(engine.tagsOf(Arrays.asList(modelsOrTags)));
      return this;
    }

    /**
     * Builds the value cache. Do that once, and keep it.
     *
     * @throws IllegalStateException if the name is taken
     */
    public <K extends @Nullable Object> ValueCache<K, V> build(
        Function<? super K, ? extends @Nullable V> loader) {
      var spec =
          new ValueSpec(
              name,
              ttl,
              staleWhileRefresh,
              staleOnError,
              retryAfter,
              timeout,
              executor,
              List.copyOf(tags),
              shared);
      var encoding =
          new Encoding<V>(codec.format(), codec.isImmutable(), codec::encode, codec::decode);
      return new ValueCache<>(new Values<K, V>(engine, spec, encoding, requireNonNull(loader)));
    }
  }
}
