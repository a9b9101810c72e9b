package dev.dollhouse.hibernate;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.dollhouse.internal.block.DataReads;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.KnownTags;
import dev.dollhouse.internal.key.Heap;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.Stamp;
import java.util.List;
import java.util.function.BinaryOperator;
import org.hibernate.StatelessSession;
import org.hibernate.cache.spi.access.CachedDomainDataAccess;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.jspecify.annotations.Nullable;

/**
 * Checks the entities, collections and natural ids in the second-level cache against the purge log.
 * A copy's age is the log's position when the session that stored it opened. If this node does not
 * know a copy's age, the copy counts as older than every purge.
 */
final class EntityCopies {
  private static final int MAX_REMEMBERED = Heap.fit(100_000);

  private final AttachedCaches caches;
  private final Mapping mapping;
  private final Cache<CopyKey, Stamp> ages =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_REMEMBERED).build();
  private volatile @Nullable Stamp oldest;

  /**
   * A key with its region. Hibernate's key may be a bare id, which is unique only within the
   * region.
   */
  private record CopyKey(CachedDomainDataAccess region, Object key) {}

  EntityCopies(AttachedCaches caches, Mapping mapping) {
    this.caches = caches;
    this.mapping = mapping;
  }

  /**
   * Returns what checks the copies of one entity type or collection.
   *
   * @param idOf gives the id of the entity that a key and its value belong to
   */
  Decorator of(CachedDomainDataAccess region, Class<?> type, BinaryOperator<Object> idOf) {
    return call ->
        switch (call.name()) {
          case "get" -> get(call, new CopyKey(region, call.arguments[1]), type, idOf);
          case "putFromLoad", "insert", "afterInsert", "update", "afterUpdate" ->
              put(call, new CopyKey(region, call.arguments[1]));
          default -> call.proceed();
        };
  }

  private @Nullable Object get(
      Decorator.Call call, CopyKey copy, Class<?> type, BinaryOperator<Object> idOf)
      throws Throwable {
    DataReads reads = DataReads.current();
    Engine engine = reads == null ? null : caches.first();
    if (reads == null || engine == null) {
      return call.proceed();
    }
    Stamp age = ages.getIfPresent(copy);
    Object value = call.proceed();
    if (value == null) {
      return null;
    }
    var tags = new EntityTags(engine.shapes(), mapping);
    String tag = tags.ofCopy(type, idOf.apply(copy.key, value));
    if (!isCurrent(engine, age != null ? age : oldest(engine), tags.prefixOf(type), tag)) {
      copy.region.evict(copy.key);
      return null;
    } else if (call.arguments[0] instanceof StatelessSession) {
      // A stateless session fires no load event, so add the tags here.
      reads.add(new KnownTags(List.of(tag, tags.ofQuery(type)), Long.MAX_VALUE));
    }
    return value;
  }

  /**
   * Tells whether a copy's tag has not been purged since its age. A node that cannot reach its
   * store keeps using its copies. The entries that it renders from them are dropped when the
   * missing purges arrive.
   */
  private static boolean isCurrent(Engine engine, Stamp age, String topic, String tag) {
    Stamp now = engine.stampOf(null);
    engine.usage().add(new Stamp(now.position(), List.of(tag), now.began()));
    return !engine.usage().wasSkippedSince(topic, age.began())
        && engine
            .replica()
            .holds(new Stamp(age.position(), List.of(tag), age.began()), Stamp.LONG_AGO);
  }

  private Stamp oldest(Engine engine) {
    Stamp stamp = oldest;
    if (stamp == null) {
      var start = new Position(engine.replica().position().generation(), 0);
      stamp = new Stamp(start, List.of(), Stamp.LONG_AGO);
      oldest = stamp;
    }
    return stamp;
  }

  private @Nullable Object put(Decorator.Call call, CopyKey copy) throws Throwable {
    Stamp age = caches.ages().of((SharedSessionContractImplementor) call.arguments[0]);
    // Use the older of the two ages until the put is done, so that no reader sees the old value
    // with the new age.
    ages.asMap().computeIfPresent(copy, (unused, known) -> age == null ? null : older(known, age));
    Object stored = call.proceed();
    if (age != null && Boolean.TRUE.equals(stored)) {
      ages.put(copy, age);
    }
    return stored;
  }

  private static Stamp older(Stamp one, Stamp other) {
    return one.position().sequence() <= other.position().sequence() && one.began() <= other.began()
        ? one
        : other;
  }
}
