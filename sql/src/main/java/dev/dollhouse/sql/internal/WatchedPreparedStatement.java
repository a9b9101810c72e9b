package dev.dollhouse.sql.internal;

import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A watched statement that also notes its parameters. */
public abstract class WatchedPreparedStatement extends WatchedStatement
    implements PreparedStatement {
  private static final WrapperFactory<PreparedStatement> FACTORY =
      new WrapperFactory<>(PreparedStatement.class, WatchedPreparedStatement.class);
  private static final WrapperFactory<CallableStatement> CALLS =
      new WrapperFactory<>(CallableStatement.class, WatchedPreparedStatement.class);

  /** Past this many, the values of a batch's further items are not kept. */
  private static final int MAX_BATCH = 1000;

  private final PreparedStatement statement;
  private final String sql;
  private final Parameters parameters = new Parameters();

  WatchedPreparedStatement(PreparedStatement statement, WatchedConnection connection, String sql) {
    super(statement, connection);
    this.statement = statement;
    this.sql = sql;
  }

  static PreparedStatement of(PreparedStatement target, WatchedConnection connection, String sql) {
    return FACTORY.create(target, connection, sql);
  }

  static CallableStatement ofCall(
      CallableStatement target, WatchedConnection connection, String sql) {
    return CALLS.create(target, connection, sql);
  }

  /** Each generated setter calls this once the driver has accepted the value. */
  final void parameterSet(int number, @Nullable Object value) {
    parameters.set(number, value);
  }

  @Override
  public void setNull(int number, int type) throws SQLException {
    statement.setNull(number, type);
    parameterSet(number, null);
  }

  @Override
  public void setNull(int number, int type, String typeName) throws SQLException {
    statement.setNull(number, type, typeName);
    parameterSet(number, null);
  }

  @Override
  public @Nullable ResultSet executeQuery() throws SQLException {
    return watch(run(withParameters(), statement::executeQuery));
  }

  @Override
  public boolean execute() throws SQLException {
    return run(withParameters(), statement::execute);
  }

  @Override
  public int executeUpdate() throws SQLException {
    return run(withParameters(), statement::executeUpdate);
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return run(withParameters(), statement::executeLargeUpdate);
  }

  @Override
  public void addBatch() throws SQLException {
    statement.addBatch();
    if (batch.size() <= MAX_BATCH) {
      batch.add(batch.size() < MAX_BATCH ? withParameters() : new Session.Run(sql));
    }
  }

  private Session.Run withParameters() {
    return new Session.Run(sql, parameters.snapshot());
  }
}
