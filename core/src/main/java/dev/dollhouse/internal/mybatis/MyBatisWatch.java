package dev.dollhouse.internal.mybatis;

import dev.dollhouse.internal.context.SqlPlugins;
import dev.dollhouse.internal.key.Fields;
import dev.dollhouse.internal.othercache.CacheTracker;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.apache.ibatis.builder.IncompleteElementException;
import org.apache.ibatis.cache.Cache;
import org.apache.ibatis.executor.BaseExecutor;
import org.apache.ibatis.executor.Executor;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.plugin.Interceptor;
import org.apache.ibatis.plugin.Invocation;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSessionFactory;
import org.jspecify.annotations.Nullable;

/**
 * Replaces MyBatis's caches with watched ones as each session opens. It is a plugin only to be told
 * of new sessions. It intercepts no call, since a plugin does not see the nested queries of a
 * result map.
 */
public final class MyBatisWatch implements Interceptor, SqlPlugins.Source {
  private static final int MAX_WRAPPERS = 50;

  private final Field localCache = Fields.named(BaseExecutor.class, "localCache");
  private final Field statementCache = Fields.named(MappedStatement.class, "cache");
  private final Configuration configuration;
  private final Supplier<@Nullable CacheTracker> trackers;
  private final IdentityHashMap<Cache, Cache> watched = new IdentityHashMap<>();
  private volatile int statements;

  private MyBatisWatch(Configuration configuration, Supplier<@Nullable CacheTracker> trackers) {
    this.configuration = configuration;
    this.trackers = trackers;
  }

  public static boolean isFactory(@Nullable Class<?> type) {
    return type != null && SqlSessionFactory.class.isAssignableFrom(type);
  }

  /** Watches the sessions of a {@code SqlSessionFactory}, unless they are being watched. */
  public static void install(@Nullable Object factory, Supplier<@Nullable CacheTracker> trackers) {
    Configuration configuration =
        factory instanceof SqlSessionFactory sessions ? sessions.getConfiguration() : null;
    if (configuration != null
        && configuration.getInterceptors().stream().noneMatch(MyBatisWatch.class::isInstance)) {
      var watch = new MyBatisWatch(configuration, trackers);
      configuration.addInterceptor(watch);
      SqlPlugins.register(watch);
    }
  }

  @Override
  public List<?> plugins() {
    return configuration.getInterceptors();
  }

  @Override
  public Object plugin(Object target) {
    CacheTracker tracker = target instanceof Executor ? trackers.get() : null;
    if (tracker != null) {
      watchNewStatements();
      BaseExecutor executor = executorIn(target);
      if (executor != null) {
        Fields.set(localCache, executor, new SessionCache(tracker.engine()));
      } else {
        tracker
            .engine()
            .warn(
                "A MyBatis plugin hides the executor behind "
                    + target.getClass().getName()
                    + ", so a query that a session repeats tags nothing. Set MyBatis's"
                    + " localCacheScope to STATEMENT.");
      }
    }
    return target;
  }

  /** Looks through other plugins' proxies and the second-level cache's executor. */
  private static @Nullable BaseExecutor executorIn(Object outermost) {
    Object each = outermost;
    for (int depth = 0; each != null && depth < MAX_WRAPPERS; depth++) {
      if (each instanceof BaseExecutor executor) {
        return executor;
      }
      each = delegateOf(each instanceof Proxy ? Proxy.getInvocationHandler(each) : each);
    }
    return null;
  }

  private static @Nullable Executor delegateOf(Object wrapper) {
    for (Field field : Fields.of(wrapper.getClass())) {
      if (Fields.get(field, wrapper) instanceof Executor delegate) {
        return delegate;
      }
    }
    return null;
  }

  /**
   * Wraps the caches of any new statements, since mappers are added one by one after the factory is
   * made.
   */
  private void watchNewStatements() {
    if (configuration.getCacheNames().isEmpty()) {
      return;
    }
    try {
      // Not every element is a statement: MyBatis keeps a marker for a short name that two
      // statements share.
      Collection<?> all = configuration.getMappedStatements();
      if (all.size() != statements) {
        watch(all);
      }
    } catch (IncompleteElementException ignored) {
      // A mapper refers to another that is not added yet, and no statement can run until then.
    }
  }

  private synchronized void watch(Collection<?> all) {
    int count = all.size();
    for (Object each : all) {
      Cache cache = each instanceof MappedStatement statement ? statement.getCache() : null;
      if (cache != null && !(cache instanceof SecondLevelCache)) {
        Cache wrapper = watched.computeIfAbsent(cache, own -> new SecondLevelCache(own, trackers));
        Fields.set(statementCache, each, wrapper);
      }
    }
    statements = count;
  }

  @Override
  public Object intercept(Invocation invocation) throws Exception {
    return invocation.proceed();
  }
}
