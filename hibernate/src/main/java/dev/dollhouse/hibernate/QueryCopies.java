package dev.dollhouse.hibernate;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.MapMaker;
import dev.dollhouse.internal.block.Capture;
import dev.dollhouse.internal.block.DataReads;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.KnownTags;
import dev.dollhouse.internal.key.Heap;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.sql.internal.SqlTags;
import dev.dollhouse.sql.internal.text.Token;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.hibernate.cache.spi.QueryResultsCache;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the tags of each result in Hibernate's query cache. A hit there runs no SQL, so this
 * class reports the remembered tags in its place. A result whose tags have been purged, or are not
 * known on this node, is turned into a miss.
 */
final class QueryCopies {
  private static final int MAX_TAGS = Heap.fit(200_000);

  private final AttachedCaches caches;
  private final Cache<CopyKey, Result> results =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MAX_TAGS)
          .weigher((CopyKey key, Result result) -> 1 + result.stamp.tags().size())
          .build();

  /**
   * The misses whose query is running. They are keyed by identity, since Hibernate passes the same
   * key object to {@code get} and {@code put}.
   */
  private final Map<Object, Miss> running = new MapMaker().weakKeys().makeMap();

  private record CopyKey(QueryResultsCache region, Object key) {}

  private record Result(Stamp stamp, long freshUntil) {}

  private record Miss(Capture capture, Object spaces) {}

  QueryCopies(AttachedCaches caches) {
    this.caches = caches;
  }

  Decorator of(QueryResultsCache region) {
    return call -> {
      Engine engine = caches.first();
      return switch (engine == null ? "" : call.name()) {
        case "get" -> get(call, new CopyKey(region, call.arguments[0]), requireNonNull(engine));
        case "put" -> put(call, new CopyKey(region, call.arguments[0]), requireNonNull(engine));
        default -> call.proceed();
      };
    };
  }

  private @Nullable Object get(Decorator.Call call, CopyKey copy, Engine engine) throws Throwable {
    DataReads reads = DataReads.current();
    Result known = results.getIfPresent(copy);
    boolean current = known != null && engine.replica().holds(known.stamp, Stamp.LONG_AGO);
    Object rows = reads == null || current ? call.proceed() : null;
    if (rows == null) {
      running.put(copy.key, new Miss(new Capture(engine, true), call.arguments[1]));
    } else if (reads != null && known != null) {
      reads.add(new KnownTags(known.stamp.tags(), known.freshUntil));
    }
    return rows;
  }

  private @Nullable Object put(Decorator.Call call, CopyKey copy, Engine engine) throws Throwable {
    Miss miss = running.remove(copy.key);
    KnownTags tags = miss == null ? null : tagsOf(miss);
    Stamp age = caches.ages().of((SharedSessionContractImplementor) call.arguments[2]);
    results.invalidate(copy);
    Object stored = call.proceed();
    if (tags != null && age != null) {
      var stamp = new Stamp(age.position(), tags.tags(), age.began());
      engine.usage().add(stamp);
      results.put(copy, new Result(stamp, tags.freshUntil()));
    }
    return stored;
  }

  /**
   * Returns the tags of a miss's query. If there were too many reads to keep, it depends on all
   * rows of the tables that Hibernate names.
   */
  private static KnownTags tagsOf(Miss miss) {
    List<DataReads.Query> reads = miss.capture.end();
    if (reads != null) {
      return KnownTags.of(reads);
    }
    Collection<?> spaces =
        miss.spaces instanceof String[] array ? List.of(array) : (Set<?>) miss.spaces;
    return new KnownTags(
        spaces.stream().flatMap(space -> SqlTags.ofTable(tableOf(space)).stream()).toList(),
        Long.MAX_VALUE);
  }

  /** Hibernate names a table with its schema and quotes. */
  private static String tableOf(Object space) {
    String name = space.toString();
    return Token.nameOf(name.substring(name.lastIndexOf('.') + 1));
  }
}
