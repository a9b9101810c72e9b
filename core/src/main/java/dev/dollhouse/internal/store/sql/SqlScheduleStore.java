package dev.dollhouse.internal.store.sql;

import com.google.common.hash.Hashing;
import dev.dollhouse.internal.purge.ScheduleEntry;
import dev.dollhouse.internal.purge.ScheduleStore;
import dev.dollhouse.internal.store.ScheduleEntryFormat;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One namespace's scheduled purges. The sum of their checksums serves as their version. */
final class SqlScheduleStore {
  private final String namespace;

  SqlScheduleStore(String namespace) {
    this.namespace = namespace;
  }

  ScheduleStore.@Nullable Listing revise(
      Session session,
      long knownVersion,
      Collection<ScheduleEntry> adding,
      Collection<ScheduleEntry> removing)
      throws SQLException {
    // Added first, so that a plan is never absent between two of its states.
    session.batch(
        session
            .dialect()
            .upsert(
                "dollhouse_schedule",
                List.of("namespace", "id"),
                List.of("expires_at", "checksum", "content")),
        adding.stream().map(this::rowOf).toList());
    session.batch(
        "DELETE FROM dollhouse_schedule WHERE namespace = ? AND id = ?",
        removing.stream().map(scheduled -> new Object[] {namespace, scheduled.name()}).toList());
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
    return new ScheduleStore.Listing(
        rows.stream().mapToLong(Map.Entry::getKey).sum(),
        ScheduleEntryFormat.decode(rows.stream().map(Map.Entry::getValue)));
  }

  private Object[] rowOf(ScheduleEntry scheduled) {
    byte[] content = ScheduleEntryFormat.encode(scheduled);
    long checksum = Hashing.farmHashFingerprint64().hashBytes(content).asLong() >>> 24;
    return new Object[] {namespace, scheduled.name(), scheduled.expiresAt(), checksum, content};
  }

  /** Deletes what has expired in any namespace, which may have no node left to do it. */
  static void sweep(Session session, long now) throws SQLException {
    session.update("DELETE FROM dollhouse_schedule WHERE expires_at <= ?", now);
  }
}
