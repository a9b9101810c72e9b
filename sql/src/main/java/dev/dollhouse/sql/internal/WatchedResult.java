package dev.dollhouse.sql.internal;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/**
 * Notes the rows that the application takes from a result, and the changes that it makes through
 * it.
 */
public abstract class WatchedResult extends JdbcWrapper<ResultSet> implements ResultSet {
  private static final WrapperFactory<ResultSet> FACTORY =
      new WrapperFactory<>(ResultSet.class, WatchedResult.class);

  private final Statement statement;
  private final @Nullable ReturnedRows rows;
  private final Runnable wrote;

  WatchedResult(
      ResultSet target, Statement statement, @Nullable ReturnedRows rows, Runnable wrote) {
    super(target);
    this.statement = statement;
    this.rows = rows;
    this.wrote = wrote;
  }

  static ResultSet of(
      ResultSet target, Statement statement, @Nullable ReturnedRows rows, Runnable wrote) {
    return FACTORY.create(target, statement, rows, wrote);
  }

  @Override
  public boolean next() throws SQLException {
    boolean hasRow = target.next();
    if (rows != null && hasRow) {
      rows.add(target);
    } else if (rows != null) {
      rows.end();
    }
    return hasRow;
  }

  @Override
  public void close() throws SQLException {
    target.close();
    if (rows != null) {
      rows.end();
    }
  }

  @Override
  public Statement getStatement() throws SQLException {
    // It throws if the result is closed.
    var unused = target.getStatement();
    return statement;
  }

  @Override
  public void insertRow() throws SQLException {
    target.insertRow();
    wrote.run();
  }

  @Override
  public void updateRow() throws SQLException {
    target.updateRow();
    wrote.run();
  }

  @Override
  public void deleteRow() throws SQLException {
    target.deleteRow();
    wrote.run();
  }

  /**
   * Returns the target for a call that skips or looks ahead, after which the noted rows are
   * incomplete.
   */
  private ResultSet outOfOrder() {
    if (rows != null) {
      rows.markIncomplete();
    }
    return target;
  }

  @Override
  public boolean absolute(int row) throws SQLException {
    return outOfOrder().absolute(row);
  }

  @Override
  public boolean relative(int count) throws SQLException {
    return outOfOrder().relative(count);
  }

  @Override
  public boolean first() throws SQLException {
    return outOfOrder().first();
  }

  @Override
  public boolean last() throws SQLException {
    return outOfOrder().last();
  }

  @Override
  public boolean previous() throws SQLException {
    return outOfOrder().previous();
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    return outOfOrder().isBeforeFirst();
  }

  @Override
  public boolean isLast() throws SQLException {
    return outOfOrder().isLast();
  }

  @Override
  public void afterLast() throws SQLException {
    outOfOrder().afterLast();
  }

  @Override
  public void refreshRow() throws SQLException {
    outOfOrder().refreshRow();
  }

  @Override
  <U> U unwrapTarget(Class<U> type) throws SQLException {
    return outOfOrder().unwrap(type);
  }
}
