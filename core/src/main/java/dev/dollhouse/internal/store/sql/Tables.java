package dev.dollhouse.internal.store.sql;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.store.BackendException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Runs work against the store's tables, and creates them when they are missing. */
final class Tables {
  private static final int NETWORK_TIMEOUT_MILLIS = 10_000;
  private static final int MAX_ATTEMPTS = 4;

  private final Connections connections;

  /**
   * Null until the tables are known to exist. A failure resets it, since they may have been
   * dropped.
   */
  private volatile @Nullable Server server;

  private record Server(Dialect dialect, @Nullable NamedStatements pooled) {
    static Server of(Connection connection) throws SQLException {
      Dialect dialect = Dialect.of(connection);
      return new Server(dialect, NamedStatements.ifPooled(new Session(connection, dialect)));
    }
  }

  Tables(Connections connections) {
    this.connections = connections;
  }

  /** Runs work with auto-commit on, and again if it lost a race with another node. */
  @CanIgnoreReturnValue
  <T> T run(Session.Work<T> work) {
    return run(work, true);
  }

  private <T> T run(Session.Work<T> work, boolean create) {
    for (int attempt = 1; ; attempt++) {
      try {
        return attempt(work, create);
      } catch (SQLException e) {
        server = null;
        if (attempt == MAX_ATTEMPTS || !isRace(e)) {
          throw new BackendException(e);
        }
      }
    }
  }

  /** Like {@link #run}, but fails if a table is missing. */
  <T> T runOnExisting(Session.Work<T> work) {
    return run(work, false);
  }

  /**
   * Tells whether an error means a race with another node: a deadlock, a duplicate key or table, or
   * H2's concurrent update.
   */
  private static boolean isRace(SQLException e) {
    return String.valueOf(e.getSQLState()).matches("40...|23...|42P07|42710|42S01|90131")
        || String.valueOf(e.getMessage()).contains("object already exists");
  }

  private <T> T attempt(Session.Work<T> work, boolean create) throws SQLException {
    Connection connection = connections.borrow();
    var healthy = new AtomicBoolean();
    try (Session.Undo release = () -> connections.release(connection, healthy.get())) {
      boolean autoCommit = connection.getAutoCommit();
      int timeout = connection.getNetworkTimeout();
      try (Session.Undo restore = () -> configure(connection, autoCommit, timeout)) {
        configure(connection, true, NETWORK_TIMEOUT_MILLIS);
        T result = runOn(connection, work, create);
        healthy.set(true);
        return result;
      }
    }
  }

  private <T> T runOn(Connection connection, Session.Work<T> work, boolean create)
      throws SQLException {
    Server known = server;
    Server found = known == null ? Server.of(connection) : known;
    try (Session.Undo restore = found.pooled == null ? null : found.pooled.turnOff(connection)) {
      var session = new Session(connection, found.dialect);
      if (known == null && create) {
        createIfMissing(session);
        server = found;
      }
      return work.run(session);
    }
  }

  private static void configure(Connection connection, boolean autoCommit, int timeout)
      throws SQLException {
    connection.setNetworkTimeout(Runnable::run, timeout);
    connection.setAutoCommit(autoCommit);
  }

  private static void createIfMissing(Session session) throws SQLException {
    try {
      session.number(
          "SELECT COUNT(*) FROM dollhouse_entry, dollhouse_log, dollhouse_purge, dollhouse_schedule WHERE 1 = 0");
    } catch (SQLException missing) {
      for (String statement : session.dialect().ddl()) {
        session.update(statement);
      }
    }
  }
}
