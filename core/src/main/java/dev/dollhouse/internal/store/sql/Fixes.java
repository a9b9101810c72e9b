package dev.dollhouse.internal.store.sql;

import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableMap;
import java.sql.SQLException;
import java.util.Map;

/** What to do about a database's error. */
final class Fixes {
  /**
   * The fixes, by a pattern for {@code SQLState/vendorCode}, since databases use different codes.
   */
  private static final ImmutableMap<String, String> FIXES =
      ImmutableMap.of(
          "25006/.*|HY000/(1290|1836)|90097/.*",
          "The database is read-only. Name the primary server, and let it take writes.",
          "53100/.*|HY000/(1021|1114)",
          "The database is full. Give it space, or lower dollhouse.sql.max-size.",
          "(42P05|26000)/.*",
          "A pooler has mixed up prepared statements. Add prepareThreshold=0 to the JDBC URL.",
          "28.../.*",
          "Check the user and password.",
          "(42|90096).*",
          "Check that the database's user may create tables, or has been given those of the shipped DDL.");

  private Fixes() {}

  static String of(Throwable failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof SQLException error) {
        for (Map.Entry<String, String> fix : FIXES.entrySet()) {
          if ((error.getSQLState() + '/' + error.getErrorCode()).matches(fix.getKey())) {
            return fix.getValue();
          }
        }
      }
    }
    return "Check that the database is up and can be reached.";
  }
}
