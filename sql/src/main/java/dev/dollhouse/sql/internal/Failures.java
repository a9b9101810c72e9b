package dev.dollhouse.sql.internal;

import com.google.common.base.Throwables;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Logs the watch's own failures, with one warning for each kind. They are never thrown to the
 * application.
 */
final class Failures {
  private static final Logger log = LoggerFactory.getLogger("dev.dollhouse.sql.SqlWatch");
  private static final Set<String> reported = ConcurrentHashMap.newKeySet();

  private Failures() {}

  static void report(Throwable failure) {
    Throwable cause = Throwables.getRootCause(failure);
    // Not the message, which may hold a statement's values.
    String kind =
        cause.getClass().getName()
            + (cause instanceof SQLException sql ? " with SQL state " + sql.getSQLState() : "");
    if (reported.add(kind)) {
      log.warn(
          "The SQL watch could not follow a statement because of a {}, so that statement counts as touching every"
              + " table. If this costs hits, let the database user read the schema's metadata. Debug logging has"
              + " the stack trace.",
          kind);
    }
    log.debug("The SQL watch failed.", failure);
  }
}
