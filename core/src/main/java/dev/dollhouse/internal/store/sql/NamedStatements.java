package dev.dollhouse.internal.store.sql;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Stops PostgreSQL's driver from using named prepared statements when a pooler such as PgBouncer is
 * in between. Behind a pooler the next call may reach another session, where the name is unknown or
 * belongs to another client's statement.
 */
final class NamedStatements {
  private final Class<?> driverConnection;

  private NamedStatements(Class<?> driverConnection) {
    this.driverConnection = driverConnection;
  }

  /** Returns null if the connection leads straight to its server, or is of another driver. */
  static @Nullable NamedStatements ifPooled(Session session) throws SQLException {
    Class<?> type = session.dialect() == Dialect.POSTGRESQL ? driverConnection() : null;
    if (type == null || !session.connection().isWrapperFor(type)) {
      return null;
    }
    var statements = new NamedStatements(type);
    try (Session.Undo restore = statements.turnOff(session.connection())) {
      // A pooler gives its client a made-up process id, which differs from the real session's.
      long greeted = statements.get(session.connection(), "getBackendPID");
      return greeted == session.number("SELECT pg_backend_pid()") ? null : statements;
    }
  }

  private static @Nullable Class<?> driverConnection() {
    try {
      return Class.forName("org.postgresql.PGConnection");
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  /**
   * Turns named statements off until the result is closed. That is done for the whole connection,
   * since the driver also names its {@code COMMIT}.
   */
  Session.Undo turnOff(Connection connection) throws SQLException {
    int before = get(connection, "getPrepareThreshold");
    Object driver = connection.unwrap(driverConnection);
    setThreshold(driver, 0);
    return () -> setThreshold(driver, before);
  }

  private int get(Connection connection, String getter) throws SQLException {
    try {
      return (Integer)
          driverConnection.getMethod(getter).invoke(connection.unwrap(driverConnection));
    } catch (ReflectiveOperationException e) {
      throw new SQLException(e);
    }
  }

  private void setThreshold(Object driver, int uses) throws SQLException {
    try {
      driverConnection.getMethod("setPrepareThreshold", int.class).invoke(driver, uses);
    } catch (ReflectiveOperationException e) {
      throw new SQLException(e);
    }
  }
}
