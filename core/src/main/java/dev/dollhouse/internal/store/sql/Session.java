package dev.dollhouse.internal.store.sql;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** One borrowed connection, with short ways to run statements on it. */
record Session(Connection connection, Dialect dialect) {
  /** Reads one row. */
  interface Mapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  /** Runs on a session. */
  interface Work<T> {
    T run(Session session) throws SQLException;
  }

  <T> List<T> query(String sql, Mapper<T> mapper, Object... parameters) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, parameters);
      try (ResultSet rows = statement.executeQuery()) {
        List<T> results = new ArrayList<>();
        while (rows.next()) {
          results.add(mapper.map(rows));
        }
        return results;
      }
    }
  }

  /** Returns the one number that a query gives, with zero for none or null. */
  long number(String sql, Object... parameters) throws SQLException {
    return query(sql, row -> row.getLong(1), parameters).stream().findFirst().orElse(0L);
  }

  @CanIgnoreReturnValue
  int update(String sql, Object... parameters) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, parameters);
      return statement.executeUpdate();
    }
  }

  @CanIgnoreReturnValue
  int[] batch(String sql, List<Object[]> rows) throws SQLException {
    if (rows.isEmpty()) {
      return new int[0];
    }
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (Object[] row : rows) {
        bind(statement, row);
        statement.addBatch();
      }
      return statement.executeBatch();
    }
  }

  private static void bind(PreparedStatement statement, Object[] parameters) throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      statement.setObject(i + 1, parameters[i]);
    }
  }

  /** Runs work as one transaction. */
  @CanIgnoreReturnValue
  <T> T atomically(Work<T> work) throws SQLException {
    connection.setAutoCommit(false);
    try (Undo undo = this::endTransaction) {
      T result = work.run(this);
      connection.commit();
      return result;
    }
  }

  private void endTransaction() throws SQLException {
    connection.rollback();
    connection.setAutoCommit(true);
  }

  /**
   * Restores a connection. As a resource of a {@code try}, its own failure does not hide the first
   * exception.
   */
  interface Undo extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }
}
