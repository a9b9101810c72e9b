package dev.dollhouse.internal.spring;

import dev.dollhouse.internal.context.Tenancy;
import java.lang.reflect.Method;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.util.ReflectionUtils;

/** Asks each {@code AbstractRoutingDataSource} which database it would use on this thread. */
final class RoutingDataSources implements Tenancy.Source {
  private final Map<String, Router> routers = new ConcurrentSkipListMap<>();
  private final Supplier<Map<String, Object>> threadLocals;

  /**
   * Starts with no routers.
   *
   * @param threadLocals gives the application's thread-locals, which identify the database when a
   *     router's lookup key does not
   */
  RoutingDataSources(Supplier<Map<String, Object>> threadLocals) {
    this.threadLocals = threadLocals;
  }

  boolean isEmpty() {
    return routers.isEmpty();
  }

  /** Adds the router that a data source is or wraps, if any, and the routers among its targets. */
  void add(String name, DataSource source) {
    try {
      if (source.isWrapperFor(AbstractRoutingDataSource.class)) {
        var routing =
            (AbstractRoutingDataSource)
                SpringBeans.targetOf(source.unwrap(AbstractRoutingDataSource.class));
        if (routers.values().stream().noneMatch(router -> router.source == routing)) {
          routers.put("data source " + name, new Router(routing));
          routing.getResolvedDataSources().forEach((key, target) -> add(name + '/' + key, target));
        }
      }
    } catch (SQLException | RuntimeException ignored) {
      // The data source cannot tell what it wraps, or it is a router that finds its targets by
      // itself.
    }
  }

  @Override
  public void addTo(Tenancy tenancy) {
    routers.forEach((name, router) -> tenancy.add(name, router.target()));
  }

  private final class Router {
    final AbstractRoutingDataSource source;
    private final Method lookupKey;

    /**
     * False if the router overrides {@code determineTargetDataSource}, and so may go by more than
     * its key.
     */
    private final boolean keyTellsAll;

    /**
     * Whether two calls in a row have given different keys, as when the router spreads reads over
     * replicas.
     */
    private volatile boolean takesTurns;

    Router(AbstractRoutingDataSource source) {
      this.source = source;
      this.lookupKey = method("determineCurrentLookupKey");
      this.keyTellsAll =
          method("determineTargetDataSource").getDeclaringClass()
              == AbstractRoutingDataSource.class;
      ReflectionUtils.makeAccessible(lookupKey);
    }

    private Method method(String name) {
      return Objects.requireNonNull(ReflectionUtils.findMethod(source.getClass(), name));
    }

    @Nullable Object target() {
      Object key = key();
      if (!Objects.equals(key, key())) {
        takesTurns = true;
      }
      if (keyTellsAll && !takesTurns) {
        return key;
      }
      Map<String, Object> locals = threadLocals.get();
      return takesTurns || key == null ? locals : List.of(key, locals);
    }

    private @Nullable Object key() {
      try {
        return lookupKey.invoke(source);
      } catch (ReflectiveOperationException e) {
        // No tenant is set, so no query can run either.
        return null;
      }
    }
  }
}
