package dev.dollhouse.internal.store.sql;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.purge.Position;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Deletes entries that have expired, were cleared, or are over the size cap, a few at a time. */
final class Sweeper {
  private static final int BATCH = 500;

  private final String namespace;
  private final SqlLog log;
  private final long maxBytes;
  private Position sweptClear = Position.NONE;

  /** The bytes written since the table was last measured, which is costly. */
  private long unmeasured;

  /**
   * The bytes over the cap. It starts above zero to force a measurement, since the table may be
   * full already.
   */
  private long excess = 1;

  private record Victim(String id, long expiresAt, long bytes) {}

  Sweeper(String namespace, SqlLog log, long maxBytes) {
    this.namespace = namespace;
    this.log = log;
    this.maxBytes = maxBytes;
  }

  /**
   * Notes a write, and measures the table each time that a tenth of the cap has been written. While
   * the table is over the cap, each write deletes as much as it added, so that writes cannot outrun
   * the sweeps.
   */
  synchronized void wrote(Session session, long bytes) throws SQLException {
    unmeasured += bytes;
    if (unmeasured > maxBytes / 10 || excess > 0) {
      measure(session);
      long rest = Math.max(0, excess - bytes);
      while (excess > rest) {
        evict(session);
      }
    }
  }

  /** Deletes one batch, and tells whether there may be more. */
  synchronized boolean sweep(Session session, long now) throws SQLException {
    SqlScheduleStore.sweep(session, now);
    return delete(session, find(session, "expires_at <= ?", now)) == BATCH
        || sweepCleared(session)
        || keepCap(session)
        || SqlLog.sweep(session, now);
  }

  private boolean sweepCleared(Session session) throws SQLException {
    Position clear = log.lastClear(session);
    if (clear.equals(sweptClear)) {
      return false;
    }
    // Leases and other records that are not entries have generation 0, and no purge ends them.
    String dead = "namespace = ? AND generation <> 0 AND (generation <> ? OR log_position < ?)";
    boolean more =
        delete(session, find(session, dead, namespace, clear.generation(), clear.sequence()))
            == BATCH;
    sweptClear = more ? sweptClear : clear;
    return more;
  }

  private boolean keepCap(Session session) throws SQLException {
    if (unmeasured > 0 || excess > 0) {
      // Measured again for each batch, since other nodes sweep too.
      measure(session);
    }
    if (excess > 0) {
      evict(session);
    }
    return excess > 0;
  }

  private void measure(Session session) throws SQLException {
    excess =
        session.number("SELECT SUM(bytes) FROM dollhouse_entry WHERE namespace = ?", namespace)
            - maxBytes;
    unmeasured = 0;
  }

  /** Deletes one batch of the entries that would expire first, but no more than the excess. */
  private void evict(Session session) throws SQLException {
    List<Victim> victims = new ArrayList<>();
    long left = excess;
    for (Victim victim : find(session, "namespace = ? ORDER BY expires_at", namespace)) {
      if (left > 0) {
        victims.add(victim);
        left -= victim.bytes;
      }
    }
    delete(session, victims);
    excess = victims.isEmpty() ? 0 : left;
  }

  private static List<Victim> find(Session session, String condition, Object... parameters)
      throws SQLException {
    return session.query(
        "SELECT id, expires_at, bytes FROM dollhouse_entry WHERE " + condition + " LIMIT " + BATCH,
        row -> new Victim(row.getString(1), row.getLong(2), row.getLong(3)),
        parameters);
  }

  /**
   * Deletes rows in the order in which writers lock them, to avoid deadlocks. A row that has been
   * rewritten since it was chosen is kept.
   */
  @CanIgnoreReturnValue
  private static int delete(Session session, List<Victim> victims) throws SQLException {
    List<Object[]> rows =
        victims.stream()
            .sorted(Comparator.comparing(Victim::id))
            .map(victim -> new Object[] {victim.id, victim.expiresAt})
            .toList();
    if (!rows.isEmpty()) {
      session.atomically(
          locked ->
              locked.batch("DELETE FROM dollhouse_entry WHERE id = ? AND expires_at = ?", rows));
    }
    return rows.size();
  }
}
