package dev.dollhouse.sql.internal.schema;

import java.sql.ResultSet;
import java.sql.SQLException;

/** Walks the result of a query about the schema. */
final class Rows {
  private Rows() {}

  interface Action {
    void accept(ResultSet row) throws SQLException;
  }

  /** Runs an action on each row, and closes the result. */
  static void forEach(ResultSet rows, Action action) throws SQLException {
    try (rows) {
      while (rows.next()) {
        action.accept(rows);
      }
    }
  }
}
