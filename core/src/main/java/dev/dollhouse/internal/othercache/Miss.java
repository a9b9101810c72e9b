package dev.dollhouse.internal.othercache;

import dev.dollhouse.internal.block.DataReads;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * A read that found nothing. If the reader then fills the key, it counts as a read of that value.
 */
final class Miss implements DataReads.Query {
  /** The request or thread whose next put fills the key, or null if a put on any thread does. */
  final @Nullable Object owner;

  volatile @Nullable Load load;
  volatile @Nullable Hit filled;

  private final OtherCache cache;
  private final CacheTracker tracker;
  private final CacheKey cacheKey;

  Miss(OtherCache cache, CacheTracker tracker, CacheKey cacheKey, @Nullable Object owner) {
    this.cache = cache;
    this.tracker = tracker;
    this.cacheKey = cacheKey;
    this.owner = owner;
  }

  void giveUpLoad() {
    Load begun = load;
    load = null;
    if (begun != null) {
      begun.giveUp();
    }
  }

  @Override
  public void addTagsTo(Collection<String> tags) {
    Hit hit = filled;
    if (hit != null) {
      hit.addTagsTo(tags);
    } else {
      cache.addTags(cacheKey, true, tags);
    }
  }

  @Override
  public long freshUntil() {
    Hit hit = filled;
    return hit != null ? hit.freshUntil() : Long.MAX_VALUE;
  }

  @Override
  public DataReads.Query widened() {
    return new WholeCache(cache.tags, cache.kind, tracker.engine);
  }
}
