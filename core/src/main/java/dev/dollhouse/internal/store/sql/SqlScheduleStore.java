package dev.dollhouse.internal.store.sql;

import com.google.common.hash.Hashing;
import dev.dollhouse.spi.NativeLog;
import dev.dollhouse.spi.RemoteStore;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One namespace's scheduled purges. The sum of their checksums serves as their version. */
final class SqlScheduleStore {
  private final String namespace;

  SqlScheduleStore(String namespace) {
    this.namespace = namespace;
  }

  NativeLog.@Nullable Schedule revise(
      Session session,
      long knownVersion,
      List<RemoteStore.Write> adding,
      List<String> removing,
      long now)
      throws SQLException {
    // Rows are added before any is removed, so that a purge is never absent between two of its
    // states.
    session.batch(
        session
            .dialect()
            .upsert(
                "dollhouse_schedule",
                List.of("namespace", "id"),
                List.of("expires_at", "checksum", "content")),
        adding.stream().map(write -> rowOf(write, now)).toList());
    session.batch(
        "DELETE FROM dollhouse_schedule WHERE namespace = ? AND id = ?",
        removing.stream().map(name -> new Object[] {namespace, name}).toList());
    if (session.number(
            "SELECT SUM(checksum) FROM dollhouse_schedule WHERE namespace = ?", namespace)
        == knownVersion) {
      return null;
    }
    List<Map.Entry<Long, byte[]>> rows =
        session.query(
            "SELECT checksum, content FROM dollhouse_schedule WHERE namespace = ?",
            row -> Map.entry(row.getLong(1), row.getBytes(2)),
            namespace);
    return new NativeLog.Schedule(
        rows.stream().mapToLong(Map.Entry::getKey).sum(),
        rows.stream().map(Map.Entry::getValue).toList());
  }

  private Object[] rowOf(RemoteStore.Write write, long now) {
    byte[] content = write.value();
    long checksum = Hashing.farmHashFingerprint64().hashBytes(content).asLong() >>> 24;
    return new Object[] {namespace, write.key(), now + write.ttl().toMillis(), checksum, content};
  }

  /** Deletes what has expired in any namespace, which may have no node left to do it. */
  static void sweep(Session session, long now) throws SQLException {
    session.update("DELETE FROM dollhouse_schedule WHERE expires_at <= ?", now);
  }
}
