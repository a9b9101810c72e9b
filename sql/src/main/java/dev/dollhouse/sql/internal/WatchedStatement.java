package dev.dollhouse.sql.internal;

import com.google.common.base.Strings;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Notes a statement's parameters and batches, and reports each run as an {@link Execution}. */
final class WatchedStatement extends JdbcProxy {
  private static final Object[] NO_PARAMETERS = {};

  /** Past this many, the values of a batch's further items are not kept. */
  private static final int MAX_BATCH = 1000;

  private final Session session;
  private final Connection connection;
  private final Statement statement;
  private final @Nullable String prepared;
  private final Parameters parameters = new Parameters();
  private final List<Session.Run> batch = new ArrayList<>(0);

  /** The last run, until the next or the end of the statement. */
  private @Nullable Execution execution;

  private String lastText = "";
  private @Nullable ReturnedRows rows;

  WatchedStatement(
      Session session, Connection connection, Statement statement, @Nullable String prepared) {
    super(statement);
    this.session = session;
    this.connection = connection;
    this.statement = statement;
    this.prepared = prepared;
  }

  @Override
  @Nullable Object call(Object proxy, Method method, @Nullable Object[] arguments)
      throws Throwable {
    String name = method.getName();
    if (name.startsWith("execute")) {
      return execute(proxy, method, arguments);
    }
    Object result = forward(method, arguments);
    if (arguments.length > 1 && name.startsWith("set")) {
      parameters.set(name, arguments);
      return result;
    }
    switch (name) {
      case "addBatch" -> addToBatch(arguments);
      case "clearBatch" -> batch.clear();
      case "close" -> endRows();
      case "getConnection" -> result = connection;
      case "getResultSet" -> result = watch(result, proxy);
      default -> {}
    }
    return result;
  }

  private Session.Run runOf(@Nullable Object[] arguments) {
    return arguments.length > 0 && arguments[0] instanceof String sql
        ? new Session.Run(sql, NO_PARAMETERS)
        : new Session.Run(Strings.nullToEmpty(prepared), parameters.snapshot());
  }

  private void addToBatch(@Nullable Object[] arguments) {
    if (arguments.length > 0 || batch.size() < MAX_BATCH) {
      batch.add(runOf(arguments));
    } else if (batch.size() == MAX_BATCH) {
      batch.add(new Session.Run(Strings.nullToEmpty(prepared), NO_PARAMETERS));
    }
  }

  private @Nullable Object execute(Object proxy, Method method, @Nullable Object[] arguments)
      throws Throwable {
    endRows();
    boolean isBatch = method.getName().endsWith("Batch");
    List<Session.Run> runs = isBatch ? List.copyOf(batch) : List.of(runOf(arguments));
    if (isBatch) {
      batch.clear();
    }
    Execution started = session.start(runs);
    Object result;
    try {
      result = forward(method, arguments);
    } catch (Throwable failure) {
      started.failed(failure, isBatch);
      throw failure;
    }
    started.succeeded(result instanceof Number count && count.longValue() == 0);
    execution = started;
    lastText = isBatch ? "" : runs.get(0).sql();
    return result instanceof ResultSet ? watch(result, proxy) : result;
  }

  /** Most results are handed out as they are, which costs nothing. */
  private @Nullable Object watch(@Nullable Object given, Object proxy) {
    Execution last = execution;
    String sql = lastText;
    if (!(given instanceof ResultSet result) || last == null) {
      return given;
    }
    try {
      QueryRun query = last.recorded();
      if (rows != null) {
        // It is asked for twice, and may be read through either.
        rows.lose();
      } else if (query != null) {
        rows = query.follow(result);
      }
      boolean updatable = statement.getResultSetConcurrency() == ResultSet.CONCUR_UPDATABLE;
      if (rows != null || updatable) {
        return new WatchedResult(result, proxy, rows, () -> session.wroteThroughResult(sql))
            .as(ResultSet.class);
      }
    } catch (SQLException | RuntimeException e) {
      Failures.report(e);
    }
    return result;
  }

  private void endRows() {
    if (rows != null) {
      rows.end();
    }
    rows = null;
    execution = null;
  }
}
