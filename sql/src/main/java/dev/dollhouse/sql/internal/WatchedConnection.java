package dev.dollhouse.sql.internal;

import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Gives out watched statements, and tells its {@link Session} how each transaction ends. */
public abstract class WatchedConnection extends JdbcWrapper<Connection> implements Connection {
  private static final WrapperFactory<Connection> FACTORY =
      new WrapperFactory<>(Connection.class, WatchedConnection.class);

  final Session session;

  /**
   * Whether the target is watched already, or null until the first statement. A lazy connection
   * cannot tell before then.
   */
  private @Nullable Boolean isWatchedBelow;

  WatchedConnection(Connection target, Watch watch) {
    super(target);
    this.session = new Session(watch, target);
  }

  static Connection of(Connection target, Watch watch) {
    return FACTORY.create(target, watch);
  }

  @Override
  public Statement createStatement() throws SQLException {
    return watch(target.createStatement());
  }

  @Override
  public Statement createStatement(int type, int concurrency) throws SQLException {
    return watch(target.createStatement(type, concurrency));
  }

  @Override
  public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
    return watch(target.createStatement(type, concurrency, holdability));
  }

  @Override
  public PreparedStatement prepareStatement(String sql) throws SQLException {
    return watch(target.prepareStatement(sql), sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
    return watch(target.prepareStatement(sql, generatedKeys), sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int[] keyColumns) throws SQLException {
    return watch(target.prepareStatement(sql, keyColumns), sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, String[] keyColumns) throws SQLException {
    return watch(target.prepareStatement(sql, keyColumns), sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    return watch(target.prepareStatement(sql, type, concurrency), sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return watch(target.prepareStatement(sql, type, concurrency, holdability), sql);
  }

  @Override
  public CallableStatement prepareCall(String sql) throws SQLException {
    return watch(target.prepareCall(sql), sql);
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    return watch(target.prepareCall(sql, type, concurrency), sql);
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return watch(target.prepareCall(sql, type, concurrency, holdability), sql);
  }

  private Statement watch(Statement statement) {
    return isWatched(statement) ? statement : WatchedStatement.of(statement, this);
  }

  private PreparedStatement watch(PreparedStatement statement, String sql) {
    return isWatched(statement) ? statement : WatchedPreparedStatement.of(statement, this, sql);
  }

  private CallableStatement watch(CallableStatement statement, String sql) {
    return isWatched(statement) ? statement : WatchedPreparedStatement.ofCall(statement, this, sql);
  }

  private boolean isWatched(Statement statement) {
    if (isWatchedBelow == null) {
      try {
        isWatchedBelow = statement instanceof Watched || statement.isWrapperFor(Watched.class);
      } catch (SQLException | RuntimeException e) {
        isWatchedBelow = false;
      }
    }
    return isWatchedBelow;
  }

  @Override
  public void commit() throws SQLException {
    mayCommit(target::commit);
    session.committed();
  }

  @Override
  public void close() throws SQLException {
    mayCommit(target::close);
    session.closed();
  }

  @Override
  public void abort(Executor executor) throws SQLException {
    mayCommit(() -> target.abort(executor));
    session.closed();
  }

  @Override
  public void setAutoCommit(boolean autoCommit) throws SQLException {
    if (autoCommit) {
      mayCommit(() -> target.setAutoCommit(true));
      session.leftManualCommit();
    } else {
      target.setAutoCommit(false);
    }
  }

  @Override
  public void setCatalog(String catalog) throws SQLException {
    mayCommit(() -> target.setCatalog(catalog));
    session.moved();
  }

  private interface Action {
    void run() throws SQLException;
  }

  /**
   * Runs a call that may commit. If it fails, the commit may have happened anyway, or may still be
   * to come.
   */
  private void mayCommit(Action action) throws SQLException {
    try {
      action.run();
    } catch (Throwable failure) {
      session.pending.mayHaveCommitted();
      throw failure;
    }
  }

  @Override
  public void rollback() throws SQLException {
    target.rollback();
    session.rolledBack(null);
  }

  @Override
  public void rollback(Savepoint savepoint) throws SQLException {
    target.rollback(savepoint);
    session.rolledBack(savepoint);
  }

  @Override
  public Savepoint setSavepoint() throws SQLException {
    return saved(target.setSavepoint());
  }

  @Override
  public Savepoint setSavepoint(String name) throws SQLException {
    return saved(target.setSavepoint(name));
  }

  private Savepoint saved(Savepoint savepoint) {
    session.pending.saved(savepoint);
    return savepoint;
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    return WatchedMetaData.of(target.getMetaData(), this);
  }

  @Override
  <U> U unwrapTarget(Class<U> type) throws SQLException {
    return CopyWatch.around(target.unwrap(type), type, session);
  }
}
