package dev.dollhouse.internal.othercache;

import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.purge.Purge;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Purges the entries that were made from a cached value once its cache has dropped that value.
 * Caches do not report drops, so the watched values are checked at the start of a request. The more
 * values there are, the less often that is done: at the limit, twice a second.
 */
final class DropWatch {
  private static final int MAX_VALUES = 10_000;
  private static final int VALUES_PER_MILLI = 20;

  private final Engine engine;
  private final Map<CacheKey, Watched> values = new ConcurrentHashMap<>();
  private volatile long checkedAt;

  private record Watched(OtherCache cache, WeakReference<Object> value) {}

  DropWatch(Engine engine) {
    this.engine = engine;
  }

  /**
   * Starts to watch a value. Returns false if there is no room, or if an earlier value of the key
   * is still being watched.
   */
  boolean watch(OtherCache cache, CacheKey cacheKey, Object value) {
    engine.purging().beforeEachRequest(this::purgeDropped);
    Watched watched =
        values.size() >= MAX_VALUES
            ? values.get(cacheKey)
            : values.computeIfAbsent(
                cacheKey, unused -> new Watched(cache, new WeakReference<>(value)));
    return watched != null && watched.value.get() == value;
  }

  /** Stops watching a key. Call it before the key's tag is purged. */
  void forget(CacheKey cacheKey) {
    values.remove(cacheKey);
  }

  /** Stops watching a cache's keys. Call it before the cache's tags are purged. */
  void forgetAll(CacheTags tags) {
    values.values().removeIf(watched -> watched.cache.tags.equals(tags));
  }

  private void purgeDropped() {
    if (values.isEmpty() || !isDue()) {
      return;
    }
    Map<CacheKey, Watched> dropped = new HashMap<>();
    List<Purge> purges = new ArrayList<>();
    values.forEach(
        (cacheKey, watched) -> {
          Object held = watched.cache.peek(cacheKey);
          if (held == null || held != watched.value.get()) {
            dropped.put(cacheKey, watched);
            purges.add(new Purge(Purge.Kind.TAG, watched.cache.tags.ofValue(cacheKey)));
          }
        });
    if (engine.hasSharedStore()) {
      // Those entries are only on this node, so nothing has to wait for the store.
      engine.usage().purgeUnread(purges);
    } else {
      var unused = engine.purging().purge(purges);
    }
    // They are removed only after the purge, or another request could find nothing to check and get
    // an old entry.
    dropped.forEach(values::remove);
  }

  private boolean isDue() {
    long pause = values.size() / VALUES_PER_MILLI;
    if (pause > 0) {
      long now = engine.now();
      if (Math.abs(now - checkedAt) < pause) {
        return false;
      }
      checkedAt = now;
    }
    return true;
  }
}
