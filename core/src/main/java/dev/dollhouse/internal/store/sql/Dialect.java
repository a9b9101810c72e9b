package dev.dollhouse.internal.store.sql;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.dollhouse.internal.store.Bundled;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import java.util.stream.Collectors;

/** What differs between the databases. */
enum Dialect {
  POSTGRESQL(
      "CONCAT(EXTRACT(EPOCH FROM pg_postmaster_start_time()), ' ', 'dollhouse_log'::regclass::oid)"),
  /**
   * MySQL and MariaDB. The end of their {@code UUID()} changes each time that the server starts.
   */
  MYSQL(
      "CONCAT_WS(' ', RIGHT(CAST(UUID() AS CHAR), 17), (SELECT UNIX_TIMESTAMP(create_time) FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = 'dollhouse_log'))"),
  /** H2 has nothing that shows a restart. */
  H2("'h2'");

  /**
   * An SQL expression whose value changes after a restart, a failover, or a restore from a dump.
   * Any of those may have lost purges.
   */
  final String run;

  Dialect(String run) {
    this.run = run;
  }

  static Dialect of(Connection connection) throws SQLException {
    String product = connection.getMetaData().getDatabaseProductName();
    return switch (product) {
      case "PostgreSQL" -> POSTGRESQL;
      case "MariaDB", "MySQL" -> MYSQL;
      case "H2" -> H2;
      default ->
          throw new SQLFeatureNotSupportedException(
              product + " is not supported. Use PostgreSQL, MariaDB, MySQL or H2");
    };
  }

  /**
   * Returns a statement that inserts a row or replaces the one with its key. Its parameters are the
   * keys, then the others.
   */
  String upsert(String table, List<String> keys, List<String> others) {
    String key = String.join(", ", keys);
    String into = table + " (" + key + ", " + String.join(", ", others) + ")";
    String values = " VALUES (?" + ", ?".repeat(keys.size() + others.size() - 1) + ")";
    return switch (this) {
      case POSTGRESQL ->
          "INSERT INTO "
              + into
              + values
              + " ON CONFLICT ("
              + key
              + ") DO UPDATE SET "
              + assign(others, "EXCLUDED.%s");
      case MYSQL ->
          "INSERT INTO "
              + into
              + values
              + " ON DUPLICATE KEY UPDATE "
              + assign(others, "VALUES(%s)");
      case H2 -> "MERGE INTO " + into + " KEY (" + key + ")" + values;
    };
  }

  private static String assign(List<String> columns, String value) {
    return columns.stream()
        .map(column -> column + " = " + value.formatted(column))
        .collect(Collectors.joining(", "));
  }

  /** Returns the statements of the shipped DDL. */
  List<String> ddl() {
    return Splitter.on(';')
        .trimResults()
        .omitEmptyStrings()
        .splitToList(
            Bundled.text(
                Dialect.class, "/dev/dollhouse/store/sql/" + Ascii.toLowerCase(name()) + ".sql"));
  }
}
