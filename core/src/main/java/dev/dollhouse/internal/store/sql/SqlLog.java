package dev.dollhouse.internal.store.sql;

import com.google.common.collect.Iterables;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.SharedPurgeLog;
import dev.dollhouse.internal.store.WireFormat;
import dev.dollhouse.spi.NativeLog;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One namespace's purge log. Sequence numbers are given out while its row in {@code dollhouse_log}
 * is locked. An SQL sequence would not do: its numbers commit out of order, so a poll could pass
 * over a purge.
 */
final class SqlLog {
  private static final long LIFETIME = NativeLog.LIFETIME.toMillis();
  private static final long RENEW_AFTER = Duration.ofHours(1).toMillis();

  private final String namespace;

  SqlLog(String namespace) {
    this.namespace = namespace;
  }

  /**
   * The log's row.
   *
   * @param sameRun false if the server has restarted or failed over since the row was written
   */
  private record Head(Position position, long expiresAt, boolean sameRun) {
    /**
     * Tells whether the log is unbroken: it still has all that a node at this position has seen.
     */
    boolean continues(Position known) {
      return sameRun
          && (known.generation() != position.generation()
              || known.sequence() <= position.sequence());
    }
  }

  SharedPurgeLog.Slice exchange(Session session, Position known, Collection<Purge> adding, long now)
      throws SQLException {
    Head head = head(session, "");
    if (head == null
        || !head.continues(known)
        || !adding.isEmpty()
        || head.expiresAt < now + LIFETIME - RENEW_AFTER) {
      session.atomically(locked -> append(locked, known, adding, now));
    } else if (head.position.equals(known)) {
      return new SharedPurgeLog.Slice(known, new TreeMap<>());
    }
    SharedPurgeLog.Slice slice = after(session, known.sequence());
    return slice.head().generation() == known.generation() || known.sequence() == 0
        ? slice
        : after(session, 0);
  }

  private @Nullable Head head(Session session, String lock) throws SQLException {
    String sql =
        "SELECT generation, head, expires_at, server_run, "
            + session.dialect().run
            + " FROM dollhouse_log WHERE namespace = ?"
            + lock;
    return Iterables.getFirst(
        session.query(
            sql,
            row ->
                new Head(
                    new Position(row.getLong(1), row.getLong(2)),
                    row.getLong(3),
                    row.getString(4).equals(row.getString(5))),
            namespace),
        null);
  }

  private Position append(Session session, Position known, Collection<Purge> adding, long now)
      throws SQLException {
    Head head = head(session, " FOR UPDATE");
    if (head == null) {
      session.update(
          "INSERT INTO dollhouse_log (namespace, generation, head, server_run, expires_at) VALUES (?, 0, 0, '', 0)",
          namespace);
    }
    Position start = head != null && head.continues(known) ? head.position : null;
    if (start == null) {
      start = new Position(Position.newGeneration(), 0);
      session.update("DELETE FROM dollhouse_purge WHERE namespace = ?", namespace);
    }
    SortedMap<Long, Purge> purges = new TreeMap<>();
    for (Purge purge : new LinkedHashSet<>(adding)) {
      purges.put(start.sequence() + purges.size() + 1, purge);
    }
    put(session, purges);
    var end = new Position(start.generation(), start.sequence() + purges.size());
    session.update(
        "UPDATE dollhouse_log SET generation = ?, head = ?, expires_at = ?, server_run = "
            + session.dialect().run
            + " WHERE namespace = ?",
        end.generation(),
        end.sequence(),
        now + LIFETIME,
        namespace);
    return end;
  }

  private void put(Session session, Map<Long, Purge> purges) throws SQLException {
    List<Object[]> rows = new ArrayList<>();
    purges.forEach(
        (sequence, purge) ->
            rows.add(new Object[] {namespace, idOf(purge), sequence, WireFormat.bytesOf(purge)}));
    session.batch(
        session
            .dialect()
            .upsert(
                "dollhouse_purge", List.of("namespace", "id"), List.of("log_position", "content")),
        rows);
  }

  private static String idOf(Purge purge) {
    return Key.digestOf(List.of(purge.kind().name(), purge.text())).toString();
  }

  /** Reads in one statement, so that the head and the purges are of one moment. */
  private SharedPurgeLog.Slice after(Session session, long sequence) throws SQLException {
    SortedMap<Long, Purge> purges = new TreeMap<>();
    List<Position> heads =
        session.query(
            "SELECT l.generation, l.head, p.log_position, p.content FROM dollhouse_log l LEFT JOIN (SELECT log_position, content FROM dollhouse_purge WHERE namespace = ? AND log_position > ? ORDER BY log_position LIMIT "
                + NativeLog.PAGE
                + ") p ON 1 = 1 WHERE l.namespace = ?",
            row -> {
              byte[] content = row.getBytes(4);
              if (content != null) {
                purges.put(row.getLong(3), WireFormat.purgeOf(content));
              }
              return new Position(row.getLong(1), row.getLong(2));
            },
            namespace,
            sequence,
            namespace);
    return new SharedPurgeLog.Slice(heads.get(0), purges);
  }

  long size(Session session) throws SQLException {
    return session.number("SELECT COUNT(*) FROM dollhouse_purge WHERE namespace = ?", namespace);
  }

  /**
   * Replaces the oldest purges with wider ones, and must run in a transaction. Returns false if the
   * log is of another generation.
   */
  boolean fold(Session session, Position upTo, SortedMap<Long, Purge> wider) throws SQLException {
    Head head = head(session, " FOR UPDATE");
    if (head == null || head.position.generation() != upTo.generation()) {
      return false;
    }
    session.update(
        "DELETE FROM dollhouse_purge WHERE namespace = ? AND log_position <= ?",
        namespace,
        upTo.sequence());
    Map<Long, Purge> missing = new TreeMap<>();
    for (Map.Entry<Long, Purge> purge : wider.entrySet()) {
      if (sequenceOf(session, purge.getValue()) == 0) {
        missing.put(purge.getKey(), purge.getValue());
      }
    }
    put(session, missing);
    return true;
  }

  private long sequenceOf(Session session, Purge purge) throws SQLException {
    return session.number(
        "SELECT log_position FROM dollhouse_purge WHERE namespace = ? AND id = ?",
        namespace,
        idOf(purge));
  }

  /** Returns the position of the last purge of everything. No earlier entry can be valid. */
  Position lastClear(Session session) throws SQLException {
    Head head = head(session, "");
    return head == null
        ? Position.NONE
        : new Position(head.position.generation(), sequenceOf(session, Purge.ALL));
  }

  /** Deletes one expired log, of any namespace, and tells whether there was one. */
  static boolean sweep(Session session, long now) throws SQLException {
    for (String dead :
        session.query(
            "SELECT namespace FROM dollhouse_log WHERE expires_at <= ? LIMIT 1",
            row -> row.getString(1),
            now)) {
      return session.atomically(
          locked ->
              locked.update(
                          "DELETE FROM dollhouse_log WHERE namespace = ? AND expires_at <= ?",
                          dead,
                          now)
                      > 0
                  && locked.update("DELETE FROM dollhouse_purge WHERE namespace = ?", dead) >= 0);
    }
    return false;
  }
}
