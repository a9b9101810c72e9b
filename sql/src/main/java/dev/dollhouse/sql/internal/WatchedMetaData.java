package dev.dollhouse.sql.internal;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;

/**
 * Metadata whose {@code getConnection} returns the watched connection, rather than the driver's.
 */
public abstract class WatchedMetaData extends JdbcWrapper<DatabaseMetaData>
    implements DatabaseMetaData {
  private static final WrapperFactory<DatabaseMetaData> FACTORY =
      new WrapperFactory<>(DatabaseMetaData.class, WatchedMetaData.class);

  private final Connection connection;

  WatchedMetaData(DatabaseMetaData target, Connection connection) {
    super(target);
    this.connection = connection;
  }

  static DatabaseMetaData of(DatabaseMetaData target, Connection connection) {
    return FACTORY.create(target, connection);
  }

  @Override
  public Connection getConnection() throws SQLException {
    // It throws if the connection is closed.
    var unused = target.getConnection();
    return connection;
  }
}
