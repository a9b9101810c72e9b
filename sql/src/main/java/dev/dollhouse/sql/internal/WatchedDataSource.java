package dev.dollhouse.sql.internal;

import com.google.common.base.Throwables;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.logging.Logger;
import javax.sql.DataSource;

/** A data source that wraps each connection of another in a {@link Watch}. */
public final class WatchedDataSource implements DataSource, Watched, AutoCloseable {
  private final DataSource target;
  private final Watch watch;

  public WatchedDataSource(DataSource target, Watch watch) {
    this.target = target;
    this.watch = watch;
  }

  @Override
  public Connection getConnection() throws SQLException {
    return watch.connection(target.getConnection());
  }

  @Override
  public Connection getConnection(String user, String password) throws SQLException {
    return watch.connection(target.getConnection(user, password));
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    return type.isInstance(this)
        ? type.cast(this)
        : type.isInstance(target) ? type.cast(target) : target.unwrap(type);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) throws SQLException {
    return type.isInstance(this) || type.isInstance(target) || target.isWrapperFor(type);
  }

  /** Closes the pool behind it, since a container that manages this wrapper expects that. */
  @Override
  public void close() {
    if (target instanceof AutoCloseable pool) {
      try {
        pool.close();
      } catch (Exception e) {
        Throwables.throwIfUnchecked(e);
        throw new IllegalStateException("The data source could not be closed.", e);
      }
    }
  }

  @Override
  public PrintWriter getLogWriter() throws SQLException {
    return target.getLogWriter();
  }

  @Override
  public void setLogWriter(PrintWriter writer) throws SQLException {
    target.setLogWriter(writer);
  }

  @Override
  public int getLoginTimeout() throws SQLException {
    return target.getLoginTimeout();
  }

  @Override
  public void setLoginTimeout(int seconds) throws SQLException {
    target.setLoginTimeout(seconds);
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    return target.getParentLogger();
  }
}
