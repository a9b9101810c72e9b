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

  /**
   * Creates a schema that has read nothing yet.
   *
   * @param catalog the one catalog to look at, or null for all that a connection can see
   */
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

  /**
   * Reads one part again, and tells whether it has changed. Successive calls cycle through the
   * listing and each known table.
   */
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

  /**
   * Reads inside a savepoint where needed, so that a failed schema query does not abort the
   * application's transaction.
   */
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
      // A distributed transaction allows no savepoints.
      return null;
    }
  }
}
