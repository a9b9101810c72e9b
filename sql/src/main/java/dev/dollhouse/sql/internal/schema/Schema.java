package dev.dollhouse.sql.internal.schema;

import com.google.common.collect.Sets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * What has been read of one database's schema, each part when it was first needed. It holds no lock
 * while it reads. Thread-safe.
 */
public final class Schema {
  private final Dialect dialect;
  private final @Nullable String catalog;
  private final Map<String, Table> tables = new ConcurrentHashMap<>();
  private final AtomicInteger checks = new AtomicInteger();
  private volatile @Nullable Listing listing;

  /** Takes the one catalog to look at, or null for all that a connection can see. */
  public Schema(Dialect dialect, @Nullable String catalog) {
    this.dialect = dialect;
    this.catalog = catalog;
  }

  Dialect dialect() {
    return dialect;
  }

  Listing listing(Connection connection) throws SQLException {
    Listing known = listing;
    if (known == null) {
      known = readListing(connection);
      listing = known;
    }
    return known;
  }

  Table table(Connection connection, String name) throws SQLException {
    Table table = tables.get(name);
    if (table == null) {
      table = readTable(connection, name);
      tables.put(name, table);
    }
    return table;
  }

  /** Tells whether a table has appeared since the names were read. */
  public boolean hasGained(Connection connection, Set<String> names) throws SQLException {
    return !Collections.disjoint(
        readListing(connection).tables().keySet(),
        Sets.difference(names, listing(connection).tables().keySet()));
  }

  /** Reads one part again, the next in turn, and tells whether that has changed. */
  public boolean hasChanged(Connection connection) throws SQLException {
    Listing known = listing;
    if (known == null) {
      return false;
    }
    List<String> names = tables.keySet().stream().sorted().toList();
    int turn = Math.floorMod(checks.getAndIncrement(), names.size() + 1);
    if (turn > 0) {
      String name = names.get(turn - 1);
      return !readTable(connection, name).equals(tables.get(name));
    }
    return !readListing(connection).isLike(known);
  }

  private Listing readListing(Connection connection) throws SQLException {
    return guarded(connection, () -> Listing.read(connection, dialect, catalog));
  }

  private Table readTable(Connection connection, String name) throws SQLException {
    Listing names = listing(connection);
    return guarded(connection, () -> TableReader.read(connection, catalog, names, name));
  }

  private interface Reading<T> {
    T get() throws SQLException;
  }

  /** The connection is the application's, whose transaction has to outlive a failure of ours. */
  private <T> T guarded(Connection connection, Reading<T> reading) throws SQLException {
    Savepoint before = savepoint(connection);
    try {
      return reading.get();
    } catch (SQLException e) {
      if (before != null) {
        connection.rollback(before);
      }
      throw e;
    } finally {
      if (before != null) {
        connection.releaseSavepoint(before);
      }
    }
  }

  private @Nullable Savepoint savepoint(Connection connection) {
    try {
      return dialect.abortsOnError() && !connection.getAutoCommit()
          ? connection.setSavepoint()
          : null;
    } catch (SQLException e) {
      // A distributed transaction allows none.
      return null;
    }
  }
}
