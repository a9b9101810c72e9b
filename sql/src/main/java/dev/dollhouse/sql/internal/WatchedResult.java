package dev.dollhouse.sql.internal;

import java.lang.reflect.Method;
import java.sql.ResultSet;
import org.jspecify.annotations.Nullable;

/**
 * Notes the rows that the application takes from a result, and the changes that it makes through
 * it.
 */
final class WatchedResult extends JdbcProxy {
  private final ResultSet result;
  private final Object statement;
  private final @Nullable ReturnedRows rows;
  private final Runnable wrote;

  WatchedResult(ResultSet result, Object statement, @Nullable ReturnedRows rows, Runnable wrote) {
    super(result);
    this.result = result;
    this.statement = statement;
    this.rows = rows;
    this.wrote = wrote;
  }

  @Override
  @Nullable Object call(Object proxy, Method method, @Nullable Object[] arguments)
      throws Throwable {
    Object answer = forward(method, arguments);
    switch (method.getName()) {
      case "getStatement" -> answer = statement;
      case "insertRow", "updateRow", "deleteRow" -> wrote.run();
      default -> {
        if (rows != null) {
          follow(rows, method.getName(), answer);
        }
      }
    }
    return answer;
  }

  private void follow(ReturnedRows returned, String method, @Nullable Object answer) {
    switch (method) {
      case "next" -> {
        if (Boolean.TRUE.equals(answer)) {
          returned.add(result);
        } else {
          returned.end();
        }
      }
      case "close" -> returned.end();
      case "absolute",
          "relative",
          "first",
          "last",
          "previous",
          "afterLast",
          "isBeforeFirst",
          "isLast",
          "refreshRow",
          "unwrap" ->
          returned.lose();
      default -> {}
    }
  }
}
