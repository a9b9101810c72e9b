package dev.dollhouse.internal.othercache;

import com.google.common.primitives.Longs;
import dev.dollhouse.internal.block.DataReads;
import dev.dollhouse.internal.purge.PurgeLogReplica;
import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A read that found a value. Its key's tag covers what the application does to the cache. The rest
 * is for a cache that drops the value by itself, after which a load may give another:
 *
 * <ul>
 *   <li>If nothing that the value was loaded from has changed, the reader gets that load's tags.
 *   <li>If not, or if that is unknown, the {@link DropWatch} purges the reader when the value goes.
 *   <li>If the cache cannot be looked into, the reader is kept only for a short time.
 * </ul>
 */
final class Hit implements DataReads.Query {
  static final long SHORTEST_MILLIS = 1000;
  private static final long LONGEST_MILLIS = 60_000;

  /** A reader may outlast an outdated value by this part of the time that the cache has lagged. */
  private static final int LAG_DIVISOR = 10;

  private final OtherCache cache;
  private final CacheTracker tracker;
  private final Slot slot;
  private final boolean isNull;
  private final @Nullable Origin origin;
  private final @Nullable WeakReference<Object> stored;
  private volatile long freshUntil = Long.MAX_VALUE;

  Hit(OtherCache cache, CacheTracker tracker, Slot slot, boolean isNull) {
    this.cache = cache;
    this.tracker = tracker;
    this.slot = slot;
    this.isNull = isNull;
    this.origin = cache.kind == CacheKind.PERMANENT ? null : tracker.origins.getIfPresent(slot);
    Object found = cache.peek(slot);
    this.stored = found == null ? null : new WeakReference<>(found);
  }

  @Override
  public void addTagsTo(Collection<String> tags) {
    long now = tracker.engine.now();
    Origin known = knownOrigin();
    boolean current = known != null && known.isCurrent(tracker.engine.replica(), now);
    if (!current || cache.kind != CacheKind.QUERY_RESULTS) {
      // Some readers cannot tell null from nothing, and their fill then replaces this value.
      cache.addTags(slot, isNull, tags);
    }
    if (known != null && current) {
      tags.addAll(known.stamp.tags());
      freshUntil = known.freshUntil;
    } else if (cache.kind == CacheKind.INSPECTABLE) {
      // A future that was incomplete at the read has its value by now.
      Object value = stored == null ? cache.peek(slot) : stored.get();
      boolean watched = value != null && tracker.drops.watch(cache, slot, value);
      freshUntil = watched ? Long.MAX_VALUE : now + SHORTEST_MILLIS;
    } else if (cache.kind != CacheKind.PERMANENT) {
      long time = known == null ? LONGEST_MILLIS : known.outdatedFor(now) / LAG_DIVISOR;
      freshUntil = now + Longs.constrainToRange(time, SHORTEST_MILLIS, LONGEST_MILLIS);
    }
    if (mayBeChanging(slot, now) || mayBeChanging(cache.tags, now)) {
      freshUntil = Math.min(freshUntil, now + SHORTEST_MILLIS);
    }
  }

  /** Spring Data Redis 4 returns from an evict before the server has made it. */
  private boolean mayBeChanging(Object keyOrAll, long now) {
    Long changed = tracker.changedAt.getIfPresent(keyOrAll);
    return changed != null
        && now - changed < SHORTEST_MILLIS
        && (origin == null || origin.loadedAt < changed);
  }

  /**
   * An origin says nothing after a {@code clear()}, or once another node has replaced its value.
   */
  private @Nullable Origin knownOrigin() {
    PurgeLogReplica replica = tracker.engine.replica();
    List<String> replacedBy =
        cache.kind == CacheKind.SHARED && tracker.engine.hasSharedStore()
            ? List.of(cache.tags.ofValue(slot))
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

  /** A request may read one value many times, and keeps one of those reads. */
  @Override
  @SuppressWarnings("ReferenceEquality") // A value that was loaded again is another value.
  public boolean equals(@Nullable Object other) {
    return other instanceof Hit hit
        && slot.equals(hit.slot)
        && isNull == hit.isNull
        && origin == hit.origin
        && (stored == null ? null : stored.get()) == (hit.stored == null ? null : hit.stored.get());
  }

  @Override
  public int hashCode() {
    return slot.hashCode();
  }
}
