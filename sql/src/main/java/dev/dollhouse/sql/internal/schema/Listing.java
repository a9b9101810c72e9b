package dev.dollhouse.sql.internal.schema;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableSetMultimap;
import dev.dollhouse.sql.internal.text.Token;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The names of a database's tables, and its stored code. Schemas are ignored, so a name stands for
 * the tables of that name in all schemas.
 *
 * @param tables the spellings of each table's or view's name
 * @param code the stored code, by its owner's name
 * @param otherCatalogs the databases on the same server that this listing leaves out
 */
record Listing(
    ImmutableSetMultimap<String, String> tables,
    ImmutableSetMultimap<String, Code> code,
    Set<String> otherCatalogs,
    boolean comparesLettersExactly) {
  private static final Set<String> SYSTEM_SCHEMAS =
      Set.of("information_schema", "pg_catalog", "pg_toast", "performance_schema", "mysql", "sys");

  private static final Pattern QUALIFIER =
      Pattern.compile("(?:(?<![\\w$])[\\w$]++|\"[^\"]*+\")\\.");

  /**
   * Compares two listings, ignoring schema qualifiers in their code. PostgreSQL qualifies a view's
   * tables according to the connection's search path, which may differ by tenant.
   */
  boolean isLike(Listing other) {
    return tables.equals(other.tables) && unqualifiedCode().equals(other.unqualifiedCode());
  }

  boolean isView(String name) {
    return code.get(name).stream().anyMatch(each -> each.kind() == Code.Kind.VIEW);
  }

  private Set<Code> unqualifiedCode() {
    return code.values().stream()
        .map(
            each ->
                new Code(
                    each.kind(),
                    each.owner(),
                    each.events(),
                    each.text() == null ? null : QUALIFIER.matcher(each.text()).replaceAll("")))
        .collect(Collectors.toSet());
  }

  /** Reads one catalog or, given null, all that the connection can see. */
  static Listing read(Connection connection, Dialect dialect, @Nullable String catalog)
      throws SQLException {
    DatabaseMetaData database = connection.getMetaData();
    var tables = ImmutableSetMultimap.<String, String>builder();
    var code = ImmutableSetMultimap.<String, Code>builder();
    Rows.forEach(
        database.getTables(catalog, null, "%", null),
        row -> {
          String type = Strings.nullToEmpty(row.getString("TABLE_TYPE"));
          String name = row.getString("TABLE_NAME");
          if (isOfApplication(row)
              && !type.matches("(?!GLOBAL).*(INDEX|SEQUENCE|TYPE|TEMPORARY).*")) {
            tables.put(Token.nameOf(name), name);
            if (type.matches("SYNONYM|ALIAS")
                || (type.equals("VIEW") && dialect == Dialect.OTHER)) {
              add(code, Code.Kind.VIEW, name, "", null);
            }
          }
        });
    if (dialect == Dialect.OTHER) {
      Rows.forEach(
          database.getProcedures(catalog, connection.getSchema(), "%"),
          // SQL Server numbers them, as in "total;1".
          row ->
              add(
                  code,
                  Code.Kind.ROUTINE,
                  row.getString("PROCEDURE_NAME").replaceFirst(";.*", ""),
                  "",
                  null));
    }
    for (String query : dialect.codeQueries(catalog != null)) {
      try (Statement statement = connection.createStatement()) {
        Rows.forEach(
            statement.executeQuery(query),
            row ->
                add(
                    code,
                    Code.Kind.valueOf(row.getString(1)),
                    row.getString(2),
                    row.getString(3),
                    row.getString(4)));
      }
    }
    Set<String> others = new HashSet<>();
    if (catalog != null) {
      Rows.forEach(database.getCatalogs(), row -> others.add(Token.nameOf(row.getString(1))));
      others.remove(Token.nameOf(catalog));
      others.removeAll(SYSTEM_SCHEMAS);
    }
    return new Listing(
        tables.build(), code.build(), others, dialect.comparesLettersExactly(connection));
  }

  private static void add(
      ImmutableSetMultimap.Builder<String, Code> code,
      Code.Kind kind,
      String owner,
      String events,
      @Nullable String text) {
    String name = Token.nameOf(owner);
    code.put(name, new Code(kind, name, events, text));
  }

  /**
   * Tells whether a row of JDBC's metadata is outside the system schemas. Such a row starts with a
   * catalog and a schema.
   */
  static boolean isOfApplication(ResultSet row) throws SQLException {
    String schema = row.getString(2) != null ? row.getString(2) : row.getString(1);
    return schema == null || !SYSTEM_SCHEMAS.contains(Token.nameOf(schema));
  }
}
