package dev.dollhouse.sql.internal.schema;

import com.google.common.collect.ImmutableList;
import dev.dollhouse.sql.internal.text.Syntax;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * The queries that read a database's views, routines, triggers and row policies. JDBC's metadata
 * does not give their text.
 */
public enum Dialect {
  POSTGRESQL(
      Syntax.STANDARD,
      """
      SELECT 'VIEW', relname, '', pg_get_viewdef(oid) FROM pg_class WHERE relkind = 'v' AND oid >= 16384""",
      """
      SELECT 'ROUTINE', proname, '',
        CASE WHEN lanname IN ('sql', 'plpgsql') THEN COALESCE(NULLIF(prosrc, ''), pg_get_functiondef(p.oid))
          WHEN proname ~ '^(dblink|crosstab|connectby)' THEN NULL
          WHEN lanname IN ('c', 'internal') OR provolatile = 'i' THEN '' END
      FROM pg_proc p JOIN pg_language l ON l.oid = prolang WHERE p.oid >= 16384""",
      """
      SELECT 'TRIGGER', relname,
        CONCAT(CASE WHEN tgtype & 4 > 0 THEN 'INSERT ' END, CASE WHEN tgtype & 8 > 0 THEN 'DELETE ' END,
          CASE WHEN tgtype & 16 > 0 THEN 'UPDATE' END),
        CASE WHEN lanname = 'plpgsql' THEN prosrc WHEN lanname IN ('c', 'internal') THEN 'new := x' END
      FROM pg_trigger t JOIN pg_class c ON c.oid = tgrelid JOIN pg_proc p ON p.oid = tgfoid
        JOIN pg_language l ON l.oid = prolang WHERE NOT tgisinternal""",
      """
      SELECT 'TRIGGER', tablename, 'INSERT UPDATE DELETE', definition FROM pg_rules
      WHERE schemaname <> 'pg_catalog'""",
      "SELECT 'POLICY', tablename, '', COALESCE(qual, '') FROM pg_policies",
      // A partition's rows are its parent's too, so each is read and written through the other.
      """
      SELECT kind, c.relname, 'INSERT UPDATE DELETE', verb || quote_ident(p.relname)
      FROM pg_inherits JOIN pg_class c ON c.oid = inhrelid JOIN pg_class p ON p.oid = inhparent,
        (VALUES ('TRIGGER', 'UPDATE '), ('POLICY', '')) AS v (kind, verb)
      WHERE c.relkind IN ('r', 'p', 'f')"""),

  MYSQL(
      Syntax.MYSQL,
      """
      SELECT 'VIEW', table_name, '', NULLIF(view_definition, '') FROM information_schema.views
      WHERE table_schema {scope}""",
      """
      SELECT 'ROUTINE', routine_name, '', routine_definition FROM information_schema.routines
      WHERE routine_schema {scope}""",
      """
      SELECT 'TRIGGER', event_object_table, event_manipulation, action_statement
      FROM information_schema.triggers WHERE event_object_schema {scope}""",
      """
      SELECT 'TRIGGER', table_name, 'UPDATE', CONCAT('new.`', column_name, '` = x')
      FROM information_schema.columns WHERE table_schema {scope} AND extra LIKE '%on update%'"""),

  H2(
      Syntax.STANDARD,
      """
      SELECT 'VIEW', TABLE_NAME, '', VIEW_DEFINITION FROM INFORMATION_SCHEMA.VIEWS
      WHERE UPPER(TABLE_SCHEMA) NOT IN ('INFORMATION_SCHEMA', 'PG_CATALOG')""",
      """
      SELECT 'ROUTINE', ROUTINE_NAME, '', CASE WHEN IS_DETERMINISTIC = 'YES' THEN '' END
      FROM INFORMATION_SCHEMA.ROUTINES""",
      "SELECT 'TRIGGER', EVENT_OBJECT_TABLE, EVENT_MANIPULATION, NULL FROM INFORMATION_SCHEMA.TRIGGERS",
      """
      SELECT 'TRIGGER', TABLE_NAME, 'UPDATE', CONCAT('new."', COLUMN_NAME, '" = x')
      FROM INFORMATION_SCHEMA.COLUMNS WHERE COLUMN_ON_UPDATE IS NOT NULL"""),

  /** Only JDBC is asked, so views and routines may touch anything, and triggers are not seen. */
  OTHER(Syntax.BRACKETS);

  private final Syntax syntax;
  private final ImmutableList<String> codeQueries;

  Dialect(Syntax syntax, String... codeQueries) {
    this.syntax = syntax;
    this.codeQueries = ImmutableList.copyOf(codeQueries);
  }

  public static Dialect of(DatabaseMetaData database) throws SQLException {
    return switch (database.getDatabaseProductName()) {
      case "PostgreSQL" -> POSTGRESQL;
      case "MySQL", "MariaDB" -> MYSQL;
      case "H2" -> H2;
      default -> OTHER;
    };
  }

  public Syntax syntax() {
    return syntax;
  }

  /** Returns the queries whose rows are each a {@link Code}: its kind, owner, events and text. */
  List<String> codeQueries(boolean ofOneCatalog) {
    String scope =
        ofOneCatalog
            ? "= DATABASE()"
            : "NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema')";
    return codeQueries.stream().map(query -> query.replace("{scope}", scope)).toList();
  }

  /** Tells whether one connection can see the other databases on its server, as in MySQL. */
  public boolean spansCatalogs() {
    return this == MYSQL;
  }

  /**
   * Asks the server whether a connection has uncommitted writes. The driver cannot be trusted,
   * since it reports auto-commit inside a distributed transaction.
   */
  public boolean hasOpenWrites(Connection connection) throws SQLException {
    if (this != POSTGRESQL && this != MYSQL) {
      return false;
    }
    try (Statement statement = connection.createStatement();
        ResultSet open =
            statement.executeQuery(
                this == POSTGRESQL
                    ? "SELECT txid_current_if_assigned() IS NOT NULL"
                    : "SELECT /*M! @@in_transaction + */ 0")) {
      return open.next() && open.getBoolean(1);
    }
  }

  /** Tells whether a failed query ends the transaction that it is in. */
  boolean abortsOnError() {
    return this == POSTGRESQL;
  }

  /**
   * Tells whether no collation takes one letter for another, as an accent-insensitive collation
   * does.
   */
  boolean comparesLettersExactly(Connection connection) throws SQLException {
    if (this != POSTGRESQL) {
      return false;
    }
    try (Statement statement = connection.createStatement();
        ResultSet loose =
            statement.executeQuery(
                "SELECT 1 FROM pg_collation c WHERE oid >= 16384 AND to_jsonb(c) ->> 'collisdeterministic' = 'false'")) {
      return !loose.next();
    }
  }
}
