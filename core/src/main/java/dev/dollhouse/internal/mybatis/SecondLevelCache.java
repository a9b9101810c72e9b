package dev.dollhouse.internal.mybatis;

import dev.dollhouse.internal.othercache.CacheKind;
import dev.dollhouse.internal.othercache.CacheTracker;
import dev.dollhouse.internal.othercache.OtherCache;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.function.Supplier;
import org.apache.ibatis.cache.Cache;
import org.jspecify.annotations.Nullable;

/** A mapper's {@code <cache/>}, whose hits report the queries that filled it. */
final class SecondLevelCache implements Cache {
  private final Cache target;
  private final OtherCache events;

  SecondLevelCache(Cache target, Supplier<@Nullable CacheTracker> trackers) {
    this.target = target;
    this.events =
        new OtherCache(
            trackers,
            "mybatis-cache:" + target.getId(),
            CacheKind.QUERY_RESULTS,
            target,
            key -> null);
  }

  @Override
  public @Nullable Object getObject(Object key) {
    Object rows = target.getObject(key);
    if (rows == null) {
      events.missed(key, false);
    } else {
      events.hit(key, false);
    }
    return rows;
  }

  /** MyBatis puts null for each miss that its transaction did not fill. */
  @Override
  public void putObject(Object key, @Nullable Object rows) {
    target.putObject(key, rows);
    if (rows == null) {
      events.abandoned(key);
    } else {
      events.put(key);
    }
  }

  /** MyBatis calls it only for the misses of a transaction that rolls back. */
  @Override
  public @Nullable Object removeObject(Object key) {
    events.abandoned(key);
    return target.removeObject(key);
  }

  @Override
  public void clear() {
    try {
      target.clear();
    } finally {
      events.cleared();
    }
  }

  @Override
  public String getId() {
    return target.getId();
  }

  @Override
  public int getSize() {
    return target.getSize();
  }

  @Override
  public @Nullable ReadWriteLock getReadWriteLock() {
    return target.getReadWriteLock();
  }
}
