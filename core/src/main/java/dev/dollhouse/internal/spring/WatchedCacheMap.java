package dev.dollhouse.internal.spring;

import com.google.common.collect.ForwardingConcurrentMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;

/** Takes the place of the map in which a cache manager keeps its caches, and hands out proxies. */
final class WatchedCacheMap extends ForwardingConcurrentMap<String, Cache> {
  final SpringCaches watch;
  private final ConcurrentMap<String, Cache> caches;
  private final Function<String, @Nullable Cache> create;
  private final ThreadLocal<@Nullable Boolean> creating = new ThreadLocal<>();

  /**
   * Wraps a manager's map.
   *
   * @param create makes the manager add a missing cache. It is for managers that would otherwise
   *     return a new cache without getting it from this map.
   */
  WatchedCacheMap(
      ConcurrentMap<String, Cache> caches,
      SpringCaches watch,
      Function<String, @Nullable Cache> create) {
    this.caches = caches;
    this.watch = watch;
    this.create = create;
  }

  @Override
  protected ConcurrentMap<String, Cache> delegate() {
    return caches;
  }

  @Override
  public @Nullable Cache get(@Nullable Object key) {
    if (!(key instanceof String name)) {
      return null;
    }
    Cache cache = caches.get(name);
    if (cache == null && creating.get() == null) {
      creating.set(true);
      try {
        cache = create.apply(name);
      } finally {
        creating.remove();
      }
    }
    return cache == null ? null : watched(name, cache);
  }

  @Override
  public @Nullable Cache computeIfAbsent(
      String name, Function<? super String, ? extends Cache> make) {
    Cache cache = caches.computeIfAbsent(name, make);
    return cache == null ? null : watched(name, cache);
  }

  @Override
  public @Nullable Cache remove(@Nullable Object name) {
    Cache removed = caches.remove(name);
    CacheCalls calls = removed == null ? null : CacheProxies.callsOf(removed);
    if (calls != null) {
      calls.events.cleared();
    }
    return removed;
  }

  private Cache watched(String name, Cache cache) {
    Cache proxy = watch.inPlaceOf(cache);
    if (proxy != cache) {
      caches.replace(name, cache, proxy);
    }
    return proxy;
  }
}
