package dev.dollhouse.sql.internal;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Notes a statement's batches, and reports each run as an {@link Execution}. */
public abstract class WatchedStatement extends JdbcWrapper<Statement> implements Statement {
  private static final WrapperFactory<Statement> FACTORY =
      new WrapperFactory<>(Statement.class, WatchedStatement.class);

  final List<Session.Run> batch = new ArrayList<>(0);
  private final WatchedConnection connection;

  /** The last run, kept until the next run or until the statement is closed. */
  private @Nullable Execution execution;

  private String lastText = "";
  private @Nullable ReturnedRows rows;

  WatchedStatement(Statement target, WatchedConnection connection) {
    super(target);
    this.connection = connection;
  }

  static Statement of(Statement target, WatchedConnection connection) {
    return FACTORY.create(target, connection);
  }

  /** A call on the target. */
  interface Call<R> {
    R run() throws SQLException;
  }

  @Override
  public @Nullable ResultSet executeQuery(String sql) throws SQLException {
    return watch(run(new Session.Run(sql), () -> target.executeQuery(sql)));
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return run(new Session.Run(sql), () -> target.execute(sql));
  }

  @Override
  public boolean execute(String sql, int generatedKeys) throws SQLException {
    return run(new Session.Run(sql), () -> target.execute(sql, generatedKeys));
  }

  @Override
  public boolean execute(String sql, int[] keyColumns) throws SQLException {
    return run(new Session.Run(sql), () -> target.execute(sql, keyColumns));
  }

  @Override
  public boolean execute(String sql, String[] keyColumns) throws SQLException {
    return run(new Session.Run(sql), () -> target.execute(sql, keyColumns));
  }

  @Override
  public int executeUpdate(String sql) throws SQLException {
    return run(new Session.Run(sql), () -> target.executeUpdate(sql));
  }

  @Override
  public int executeUpdate(String sql, int generatedKeys) throws SQLException {
    return run(new Session.Run(sql), () -> target.executeUpdate(sql, generatedKeys));
  }

  @Override
  public int executeUpdate(String sql, int[] keyColumns) throws SQLException {
    return run(new Session.Run(sql), () -> target.executeUpdate(sql, keyColumns));
  }

  @Override
  public int executeUpdate(String sql, String[] keyColumns) throws SQLException {
    return run(new Session.Run(sql), () -> target.executeUpdate(sql, keyColumns));
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    return run(new Session.Run(sql), () -> target.executeLargeUpdate(sql));
  }

  @Override
  public long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
    return run(new Session.Run(sql), () -> target.executeLargeUpdate(sql, generatedKeys));
  }

  @Override
  public long executeLargeUpdate(String sql, int[] keyColumns) throws SQLException {
    return run(new Session.Run(sql), () -> target.executeLargeUpdate(sql, keyColumns));
  }

  @Override
  public long executeLargeUpdate(String sql, String[] keyColumns) throws SQLException {
    return run(new Session.Run(sql), () -> target.executeLargeUpdate(sql, keyColumns));
  }

  @Override
  public int[] executeBatch() throws SQLException {
    return runBatch(target::executeBatch);
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    return runBatch(target::executeLargeBatch);
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    target.addBatch(sql);
    batch.add(new Session.Run(sql));
  }

  @Override
  public void clearBatch() throws SQLException {
    target.clearBatch();
    batch.clear();
  }

  @Override
  public void close() throws SQLException {
    target.close();
    endRows();
  }

  @Override
  public Connection getConnection() throws SQLException {
    // It throws if the statement is closed.
    var unused = target.getConnection();
    return connection;
  }

  @Override
  public @Nullable ResultSet getResultSet() throws SQLException {
    return watch(target.getResultSet());
  }

  final <R> R run(Session.Run run, Call<R> call) throws SQLException {
    R result = report(List.of(run), false, call);
    lastText = run.sql();
    return result;
  }

  private <R> R runBatch(Call<R> call) throws SQLException {
    List<Session.Run> runs = List.copyOf(batch);
    batch.clear();
    lastText = "";
    return report(runs, true, call);
  }

  private <R> R report(List<Session.Run> runs, boolean isBatch, Call<R> call) throws SQLException {
    endRows();
    Execution started = connection.session.start(runs);
    R result;
    try {
      result = call.run();
    } catch (Throwable failure) {
      started.failed(failure, isBatch);
      throw failure;
    }
    started.succeeded(result instanceof Number count && count.longValue() == 0);
    execution = started;
    return result;
  }

  /**
   * Wraps a result if its rows must be noted or it is updatable. Most results are returned
   * unwrapped, which costs nothing.
   */
  final @Nullable ResultSet watch(@Nullable ResultSet result) {
    Execution last = execution;
    String sql = lastText;
    if (result == null || last == null) {
      return result;
    }
    try {
      QueryRun query = last.recorded();
      if (rows != null) {
        // The result was asked for twice, and may be read through either object.
        rows.markIncomplete();
      } else if (query != null) {
        rows = query.follow(result);
      }
      if (rows != null || target.getResultSetConcurrency() == ResultSet.CONCUR_UPDATABLE) {
        return WatchedResult.of(
            result, this, rows, () -> connection.session.wroteThroughResult(sql));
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
