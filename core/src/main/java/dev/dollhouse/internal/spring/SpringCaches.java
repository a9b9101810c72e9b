package dev.dollhouse.internal.spring;

import com.google.common.collect.Sets;
import dev.dollhouse.internal.key.Fields;
import dev.dollhouse.internal.othercache.CacheKind;
import dev.dollhouse.internal.othercache.OtherCache;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.interceptor.AbstractCacheResolver;
import org.springframework.cache.interceptor.CacheAspectSupport;
import org.springframework.cache.interceptor.CacheOperationInvocationContext;
import org.springframework.cache.interceptor.CacheResolver;
import org.springframework.cache.support.AbstractCacheManager;
import org.springframework.cache.support.NoOpCache;
import org.springframework.core.ResolvableType;

/**
 * Replaces Spring's caches with proxies, wherever beans keep them: in a cache manager's map, in the
 * resolver of an annotated method, and in fields.
 *
 * <p>It changes the beans' fields and does not wrap the beans. Without Boot, beans are found only
 * after they have been injected, which is too late for a wrapper. And an application may inject its
 * cache manager by its class.
 */
final class SpringCaches {
  private static final String TRANSACTION_AWARE =
      "org.springframework.cache.transaction.TransactionAwareCacheDecorator";

  /** The packages of the clients of caches that all nodes share. */
  private static final List<String> SHARED =
      List.of(
          "org.springframework.data.redis.",
          "org.springframework.data.couchbase.",
          "org.redisson.",
          "com.hazelcast.");

  private final BeanHooks hooks;
  private final CacheProxies proxies = new CacheProxies();

  SpringCaches(BeanHooks hooks) {
    this.hooks = hooks;
  }

  void watch(Object bean) {
    if (bean instanceof CacheManager manager) {
      watchManager(manager, Sets.newIdentityHashSet());
    } else if (bean instanceof CacheAspectSupport aspect) {
      watchAspect(aspect);
    } else if (!(bean instanceof Cache) && !BeanHooks.isFrameworkClass(bean.getClass())) {
      for (Field field : Fields.of(bean.getClass())) {
        if (Cache.class.isAssignableFrom(field.getType())) {
          watchField(field, bean);
        }
      }
    }
  }

  private void watchField(Field field, Object owner) {
    if (Fields.get(field, owner) instanceof Cache cache) {
      Cache proxy = field.getType().isInterface() ? watched(cache) : inPlaceOf(cache);
      if (proxy != cache) {
        Fields.set(field, owner, proxy);
      }
    }
  }

  /**
   * Watches a cache manager. The value may also be a manager's field, such as a list of the
   * managers that it delegates to.
   */
  private void watchManager(@Nullable Object value, Set<Object> seen) {
    if (value instanceof Map<?, ?> map && seen.add(map)) {
      watchManagers(map.values(), seen);
    } else if (value instanceof Collection<?> items && seen.add(items)) {
      watchManagers(items, seen);
    } else if (value instanceof CacheManager && seen.add(value)) {
      Object manager = SpringBeans.targetOf(value);
      for (Field field : Fields.of(manager.getClass())) {
        Object held = Fields.get(field, manager);
        if (held instanceof ConcurrentMap<?, ?> map && holdsCaches(field)) {
          watchMap(manager, field, map);
        } else {
          watchManager(held, seen);
        }
      }
    }
  }

  private void watchManagers(Collection<?> items, Set<Object> seen) {
    items.stream().filter(CacheManager.class::isInstance).forEach(item -> watchManager(item, seen));
  }

  private static boolean holdsCaches(Field field) {
    ResolvableType map = ResolvableType.forField(field).asMap();
    return field.getType().isAssignableFrom(WatchedCacheMap.class)
        && map.resolveGeneric(0) == String.class
        && map.resolveGeneric(1) == Cache.class;
  }

  @SuppressWarnings("unchecked") // The field's signature says so.
  private void watchMap(Object manager, Field field, ConcurrentMap<?, ?> map) {
    if (map instanceof WatchedCacheMap watched) {
      // The map is watched already, but the engine that it reports to may have been closed.
      watched.watch.hooks.reportTo(hooks.tracker());
    } else {
      Function<String, @Nullable Cache> create =
          field.getDeclaringClass() == AbstractCacheManager.class
              ? plainGetCache(manager)
              : name -> null;
      var watched = new WatchedCacheMap((ConcurrentMap<String, Cache>) map, this, create);
      // Put proxies in the map at once, since a manager that clears all its caches goes through the
      // map's values.
      List.copyOf(map.keySet()).forEach(name -> watched.get(name));
      Fields.set(field, manager, watched);
    }
  }

  /**
   * Returns {@code AbstractCacheManager}'s own {@code getCache}. A subclass's override is skipped,
   * since it may have changed the name already, as by adding a tenant.
   */
  @SuppressWarnings("unchecked") // The handle has that type.
  private static Function<String, @Nullable Cache> plainGetCache(Object manager) {
    Class<?> base = AbstractCacheManager.class;
    try {
      MethodHandle getCache =
          MethodHandles.privateLookupIn(base, MethodHandles.lookup())
              .findSpecial(
                  base, "getCache", MethodType.methodType(Cache.class, String.class), base);
      return MethodHandleProxies.asInterfaceInstance(Function.class, getCache.bindTo(manager));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Replaces the map in which the aspect keeps each annotated method's resolver, so that each
   * resolver is watched when its method is first called.
   */
  private void watchAspect(CacheAspectSupport aspect) {
    Field field = Fields.named(CacheAspectSupport.class, "metadataCache");
    if (Fields.get(field, aspect) instanceof Map<?, ?> known && !(known instanceof Operations)) {
      Fields.set(field, aspect, new Operations(this));
    }
  }

  @SuppressWarnings("serial") // An aspect is serialized only with beans that can be.
  private static final class Operations extends ConcurrentHashMap<Object, Object> {
    private final transient SpringCaches caches;

    Operations(SpringCaches caches) {
      this.caches = caches;
    }

    @Override
    public @Nullable Object put(Object key, Object operation) {
      caches.hooks.attempt(operation, () -> caches.watchOperation(operation));
      return super.put(key, operation);
    }
  }

  private void watchOperation(Object operation) {
    Field field = Fields.named(operation.getClass(), "cacheResolver");
    if (Fields.get(field, operation) instanceof CacheResolver resolver) {
      if (resolver instanceof AbstractCacheResolver) {
        // Its manager need not be a bean.
        Field manager = Fields.named(AbstractCacheResolver.class, "cacheManager");
        watchManager(Fields.get(manager, resolver), Sets.newIdentityHashSet());
      }
      Fields.set(field, operation, new WatchedResolver(resolver, this));
    }
  }

  private record WatchedResolver(CacheResolver resolver, SpringCaches caches)
      implements CacheResolver {
    @Override
    public Collection<? extends Cache> resolveCaches(CacheOperationInvocationContext<?> context) {
      List<Cache> resolved = new ArrayList<>(resolver.resolveCaches(context));
      resolved.replaceAll(caches::watched);
      return resolved;
    }

    @Override
    public String toString() {
      return resolver.toString();
    }
  }

  /**
   * Like {@link #watched}, for a place where code may cast the cache to its class. A cache that
   * cannot be subclassed is left as it is.
   */
  Cache inPlaceOf(Cache cache) {
    if (CacheProxies.callsOf(cache) != null || CacheProxies.keepsClass(cache)) {
      return watched(cache);
    } else if (!delegatesToWatched(cache)) {
      hooks.warn(
          "The Spring cache class "
              + cache.getClass().getName()
              + " is final, so only its uses by annotations tag and purge entries. Make the class and"
              + " its methods open.");
    }
    return cache;
  }

  /**
   * Returns a cache whose reads and changes are reported: a proxy, or the given cache if it needs
   * none.
   */
  private Cache watched(Cache cache) {
    if (CacheProxies.callsOf(cache) != null
        || cache instanceof NoOpCache
        || delegatesToWatched(cache)) {
      return cache;
    }
    for (Field field : Fields.of(cache.getClass())) {
      if (field.getDeclaringClass().getName().equals(TRANSACTION_AWARE)) {
        // Watch the cache inside the decorator, so that a change purges when it is really made,
        // after the commit.
        watchField(field, cache);
        return cache;
      }
    }
    try {
      return proxies.proxy(cache, new CacheCalls(cache, eventsOf(cache)));
    } catch (RuntimeException | LinkageError e) {
      hooks.cannotWatch(cache, e);
      return cache;
    }
  }

  private static boolean delegatesToWatched(Cache cache) {
    boolean delegates = false;
    for (Field field : Fields.of(cache.getClass())) {
      if (field.getType() == Cache.class && Fields.get(field, cache) instanceof Cache inner) {
        if (CacheProxies.callsOf(inner) == null) {
          return false;
        }
        delegates = true;
      }
    }
    return delegates;
  }

  @SuppressWarnings("unchecked") // A lookup takes any key.
  private OtherCache eventsOf(Cache cache) {
    Object storage = cache.getNativeCache();
    // A subclass may change the keys, or keep its values in more than one place.
    boolean plain = BeanHooks.isFrameworkClass(cache.getClass());
    String library = storage == null ? "" : storage.getClass().getName();
    CacheKind kind =
        SHARED.stream().anyMatch(library::startsWith) ? CacheKind.SHARED : CacheKind.OPAQUE;
    Function<Object, @Nullable Object> peek = key -> null;
    if (plain && storage instanceof ConcurrentHashMap) {
      kind = CacheKind.PERMANENT;
    } else if (plain
        && storage instanceof com.github.benmanes.caffeine.cache.Cache<?, ?> caffeine) {
      kind = CacheKind.INSPECTABLE;
      peek =
          ((com.github.benmanes.caffeine.cache.Cache<Object, Object>) caffeine).policy()
              ::getIfPresentQuietly;
    }
    return new OtherCache(hooks::tracker, "spring-cache:" + cache.getName(), kind, storage, peek);
  }
}
