package dev.dollhouse.internal.store.sql;

import com.google.common.collect.Lists;
import com.google.common.collect.ObjectArrays;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.store.EntryFormat;
import dev.dollhouse.internal.store.StoreKeys;
import dev.dollhouse.spi.NativeLog;
import dev.dollhouse.spi.RemoteStore;
import dev.dollhouse.spi.Shard;
import java.sql.SQLException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An SQL database as a {@link RemoteStore}. Each value is a row of {@code dollhouse_entry}, whose
 * id is the hash at the end of the key.
 */
public final class SqlStore implements RemoteStore {

  private static final int MAX_PARAMETERS = 10_000;
  private static final List<String> COLUMNS =
      List.of("namespace", "block", "expires_at", "generation", "log_position", "bytes", "content");

  private static final String UPDATE =
      "UPDATE dollhouse_entry SET " + String.join(" = ?, ", COLUMNS) + " = ? WHERE id = ? AND ";
  private static final String INSERT =
      "INSERT INTO dollhouse_entry (id, %s) VALUES (?%s)"
          .formatted(String.join(", ", COLUMNS), ", ?".repeat(COLUMNS.size()));

  private final Connections connections;
  private final Tables tables;
  private final String namespace;
  private final InstantSource clock;

  private final Sweeper sweeper;

  public SqlStore(Connections connections, String namespace, long maxBytes, InstantSource clock) {
    this.connections = connections;
    this.tables = new Tables(connections);
    this.namespace = namespace;
    this.clock = clock;

    this.sweeper = new Sweeper(namespace, new SqlLog(namespace), maxBytes);
  }

  @Override
  public List<byte @Nullable []> getAll(List<String> keys) {
    List<String> ids = keys.stream().map(StoreKeys::idOf).toList();
    Map<String, byte[]> found = new HashMap<>();
    for (List<String> part : Lists.partition(ids, MAX_PARAMETERS)) {
      String sql =
          "SELECT id, content FROM dollhouse_entry WHERE expires_at > ? AND id IN (?"
              + ", ?".repeat(part.size() - 1)
              + ")";
      Object[] parameters = ObjectArrays.concat(clock.millis(), part.toArray());
      tables
          .run(
              session ->
                  session.query(
                      sql, row -> Map.entry(row.getString(1), row.getBytes(2)), parameters))
          .forEach(row -> found.put(row.getKey(), row.getValue()));
    }
    List<byte @Nullable []> contents = new ArrayList<>(ids.size());
    ids.forEach(id -> contents.add(found.get(id)));
    return contents;
  }

  @Override
  public void put(String key, byte[] value, Duration ttl) {
    putAll(List.of(new Write(key, value, ttl)));
  }

  @Override
  public boolean replace(String key, byte @Nullable [] expected, byte[] value, Duration ttl) {
    Object[] row = valuesOf(new Write(key, value, ttl));
    List<Object> parameters = new ArrayList<>(Arrays.asList(row).subList(1, row.length));
    Collections.addAll(parameters, row[0], clock.millis());
    if (expected != null) {
      parameters.add(expected);
    }
    String update =
        UPDATE + (expected == null ? "expires_at <= ?" : "expires_at > ? AND content = ?");
    return tables.run(
        session ->
            session.update(update, parameters.toArray()) > 0
                || (expected == null && insert(session, row)));
  }

  /**
   * Inserts a row if there is none. If another node inserts it first, this throws, and {@link
   * Tables} tries again.
   */
  private static boolean insert(Session session, Object[] row) throws SQLException {
    return session.number("SELECT COUNT(*) FROM dollhouse_entry WHERE id = ?", row[0]) == 0
        && session.update(INSERT, row) > 0;
  }

  @Override
  public void putAll(List<Write> rows) {
    List<Object[]> values = rows.stream().map(this::valuesOf).toList();
    long bytes = rows.stream().mapToLong(row -> row.value().length).sum();
    tables.run(
        session -> {
          String upsert = session.dialect().upsert("dollhouse_entry", List.of("id"), COLUMNS);
          int[] counts = session.atomically(locked -> locked.batch(upsert, values));
          sweeper.wrote(session, bytes);
          return counts;
        });
  }

  private Object[] valuesOf(Write write) {
    Position position = EntryFormat.positionOf(write.value());
    return new Object[] {
      StoreKeys.idOf(write.key()),
      namespace,
      StoreKeys.blockOf(write.key()),
      clock.millis() + write.ttl().toMillis(),
      position.generation(),
      position.sequence(),
      write.value().length,
      write.value()
    };
  }

  @Override
  public boolean sweep() {
    return tables.run(session -> sweeper.sweep(session, clock.millis()));
  }

  @Override
  public List<Shard> shards() {
    return List.of(new SqlShard(tables));
  }

  @Override
  public Optional<NativeLog> nativeLog(String name) {
    return Optional.of(new TableLog(tables, new SqlLog(name), new SqlScheduleStore(name), clock));
  }

  @Override
  public int maxValueSize() {
    return Integer.MAX_VALUE;
  }

  @Override
  public Duration pollInterval() {
    return Duration.ofMillis(200);
  }

  /** Allows few readers, since the connection pool may be the application's. */
  @Override
  public int maxReaders() {
    return 4;
  }

  /** Interrupting H2 closes its database. */
  @Override
  public boolean isInterruptible() {
    return false;
  }

  @Override
  public String explain(Throwable failure) {
    return connections.secrets().describe(failure) + ' ' + Fixes.of(failure);
  }

  @Override
  public void close() {
    connections.close();
  }
}
