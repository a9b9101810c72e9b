package dev.dollhouse.internal.mybatis;

import dev.dollhouse.internal.block.Capture;
import dev.dollhouse.internal.block.DataReads;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.KnownTags;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.ibatis.cache.impl.PerpetualCache;
import org.apache.ibatis.executor.ExecutionPlaceholder;
import org.jspecify.annotations.Nullable;

/**
 * A session's local cache, whose hits report the queries that filled it. MyBatis puts a placeholder
 * before a query, removes it afterwards, and then puts the rows, so those calls mark the query's
 * start and end.
 */
final class SessionCache extends PerpetualCache {
  private final Engine engine;
  private final Map<Object, Capture> running = new HashMap<>();
  private final Map<Object, Queries> finished = new HashMap<>();

  SessionCache(Engine engine) {
    super("LocalCache");
    this.engine = engine;
  }

  @Override
  public void putObject(Object key, Object value) {
    if (value == ExecutionPlaceholder.EXECUTION_PLACEHOLDER && DataReads.current() != null) {
      running.put(key, new Capture(engine, false));
    }
    super.putObject(key, value);
  }

  @Override
  public @Nullable Object removeObject(Object key) {
    Capture capture = running.remove(key);
    List<DataReads.Query> queries = capture == null ? null : capture.end();
    if (queries != null) {
      finished.put(key, new Queries(queries));
    }
    return super.removeObject(key);
  }

  @Override
  public @Nullable Object getObject(Object key) {
    Object rows = super.getObject(key);
    DataReads reads = rows instanceof List ? DataReads.current() : null;
    if (reads != null) {
      Queries queries = finished.get(key);
      reads.add(queries != null ? queries : KnownTags.UNSTORABLE);
    }
    return rows;
  }

  @Override
  public void clear() {
    finished.clear();
    super.clear();
  }

  /** A query, with the nested ones that filled in its rows. */
  private record Queries(List<DataReads.Query> all) implements DataReads.Query {
    @Override
    public void addTagsTo(Collection<String> tags) {
      all.forEach(query -> query.addTagsTo(tags));
    }

    @Override
    public long freshUntil() {
      return all.stream().mapToLong(DataReads.Query::freshUntil).min().orElse(Long.MAX_VALUE);
    }

    @Override
    public DataReads.Query widened() {
      return new Queries(all.stream().map(DataReads.Query::widened).distinct().toList());
    }
  }
}
