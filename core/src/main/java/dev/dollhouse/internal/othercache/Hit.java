package dev.dollhouse.internal.othercache;

import com.google.common.primitives.Longs;
import dev.dollhouse.internal.block.DataReads;
import dev.dollhouse.internal.purge.PurgeLogReplica;
import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A read that found a value in another library's cache. It gives the tags and the lifetime of the
 * entry that is being made.
 *
 * <p>The key's tag covers the application's own puts and evictions. But a cache may also drop the
 * value by itself, and the next load may then give a different one. That is covered in one of three
 * ways:
 *
 * <ul>
 *   <li>If nothing that the value was loaded from has changed, the entry gets that load's tags.
 *   <li>If something has, or the load is unknown, {@link DropWatch} purges the entry when the value
 *       is dropped.
 *   <li>If the cache cannot be inspected for that, the entry lives only a short time.
 * </ul>
 */
final class Hit implements DataReads.Query {
  static final long SHORTEST_MILLIS = 1000;
  private static final long LONGEST_MILLIS = 60_000;

  /**
   * An entry made from an outdated value lives for a tenth of the time that the value has been
   * outdated.
   */
  private static final int LAG_DIVISOR = 10;

  private final OtherCache cache;
  private final CacheTracker tracker;
  private final CacheKey cacheKey;
  private final boolean isNull;
  private final @Nullable Origin origin;
  private final @Nullable WeakReference<Object> stored;
  private volatile long freshUntil = Long.MAX_VALUE;

  Hit(OtherCache cache, CacheTracker tracker, CacheKey cacheKey, boolean isNull) {
    this.cache = cache;
    this.tracker = tracker;
    this.cacheKey = cacheKey;
    this.isNull = isNull;
    this.origin = cache.kind == CacheKind.PERMANENT ? null : tracker.origins.getIfPresent(cacheKey);
    Object found = cache.peek(cacheKey);
    this.stored = found == null ? null : new WeakReference<>(found);
  }

  @Override
  public void addTagsTo(Collection<String> tags) {
    long now = tracker.engine.now();
    Origin known = knownOrigin();
    boolean current = known != null && known.isCurrent(tracker.engine.replica(), now);
    if (!current || cache.kind != CacheKind.QUERY_RESULTS) {
      // A null value also gets the tag for absence, since some callers take null for a miss and
      // then fill the key.
      cache.addTags(cacheKey, isNull, tags);
    }
    if (known != null && current) {
      tags.addAll(known.stamp.tags());
      freshUntil = known.freshUntil;
    } else if (cache.kind == CacheKind.INSPECTABLE) {
      // A future that was incomplete at the read has its value by now.
      Object value = stored == null ? cache.peek(cacheKey) : stored.get();
      boolean watched = value != null && tracker.drops.watch(cache, cacheKey, value);
      freshUntil = watched ? Long.MAX_VALUE : now + SHORTEST_MILLIS;
    } else if (cache.kind != CacheKind.PERMANENT) {
      long time = known == null ? LONGEST_MILLIS : known.outdatedFor(now) / LAG_DIVISOR;
      freshUntil = now + Longs.constrainToRange(time, SHORTEST_MILLIS, LONGEST_MILLIS);
    }
    if (mayBeChanging(cacheKey, now) || mayBeChanging(cache.tags, now)) {
      freshUntil = Math.min(freshUntil, now + SHORTEST_MILLIS);
    }
  }

  /**
   * Tells whether a change was made so recently that this read may have come before it. Spring Data
   * Redis 4 returns from an evict before the server has made it.
   */
  private boolean mayBeChanging(Object keyOrAll, long now) {
    Long changed = tracker.changedAt.getIfPresent(keyOrAll);
    return changed != null
        && now - changed < SHORTEST_MILLIS
        && (origin == null || origin.loadedAt < changed);
  }

  /**
   * Returns the value's origin, or null. An origin is void after a {@code clear()}, or once another
   * node has replaced the value.
   */
  private @Nullable Origin knownOrigin() {
    PurgeLogReplica replica = tracker.engine.replica();
    List<String> replacedBy =
        cache.kind == CacheKind.SHARED && tracker.engine.hasSharedStore()
            ? List.of(cache.tags.ofValue(cacheKey))
            : List.of();
    return origin == null || origin.wasPurged(replica, replacedBy) ? null : origin;
  }

  @Override
  public long freshUntil() {
    return freshUntil;
  }

  @Override
  public DataReads.Query widened() {
    return new WholeCache(cache.tags, cache.kind, tracker.engine);
  }

  /** Equal hits are recorded once, since a request may read one value many times. */
  @Override
  @SuppressWarnings("ReferenceEquality") // A value that was loaded again is another value.
  public boolean equals(@Nullable Object other) {
    return other instanceof Hit hit
        && cacheKey.equals(hit.cacheKey)
        && isNull == hit.isNull
        && origin == hit.origin
        && (stored == null ? null : stored.get()) == (hit.stored == null ? null : hit.stored.get());
  }

  @Override
  public int hashCode() {
    return cacheKey.hashCode();
  }
}
