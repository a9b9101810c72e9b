package dev.dollhouse.sql.internal.schema;

import com.google.common.base.Strings;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.dollhouse.sql.internal.text.Token;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the tables of one name from JDBC's metadata, and merges them. */
final class TableReader {
  private final DatabaseMetaData database;
  private final @Nullable String catalog;
  private final Listing listing;

  /** By catalog, schema and spelling. */
  private final Map<List<@Nullable String>, Definition> definitions = new LinkedHashMap<>();

  private final Set<Table.Referrer> referrers = new HashSet<>();

  private static final class Definition {
    final Map<String, Column> columns = new LinkedHashMap<>();
    final SetMultimap<String, String> uniqueIndexes = HashMultimap.create();
    final Set<String> foreignKeys = new HashSet<>();

    Set<Set<String>> uniqueKeys() {
      return uniqueIndexes.asMap().values().stream().map(Set::copyOf).collect(Collectors.toSet());
    }

    boolean locatesBy(Column column) {
      return foreignKeys.contains(column.name())
          || uniqueKeys().stream()
              .anyMatch(
                  key -> key.contains(column.name()) && (key.size() == 1 || !column.isBroad()));
    }
  }

  private TableReader(DatabaseMetaData database, @Nullable String catalog, Listing listing) {
    this.database = database;
    this.catalog = catalog;
    this.listing = listing;
  }

  static Table read(Connection connection, @Nullable String catalog, Listing listing, String name)
      throws SQLException {
    var reader = new TableReader(connection.getMetaData(), catalog, listing);
    boolean isView = listing.isView(name);
    for (String spelling : listing.tables().get(name)) {
      reader.readColumns(spelling);
      if (!isView || reader.definitions.size() > 1) {
        reader.readKeys(spelling);
      }
    }
    return reader.merge(name);
  }

  /**
   * Returns the definition for a row of metadata.
   *
   * @param start the position of the row's catalog, which its schema and table name follow
   */
  private Definition definitionOf(ResultSet row, int start) throws SQLException {
    // PostgreSQL's driver names the catalog in some results and not in others.
    String schema = row.getString(start + 1);
    return definitions.computeIfAbsent(
        Arrays.asList(schema != null ? schema : row.getString(start), row.getString(start + 2)),
        unused -> new Definition());
  }

  private void readColumns(String table) throws SQLException {
    Rows.forEach(
        database.getColumns(catalog, null, table, "%"),
        row -> {
          // JDBC takes the name for a LIKE pattern, so other tables may match.
          if (Listing.isOfApplication(row) && row.getString(3).equals(table)) {
            Column column = columnOf(row);
            // Two columns whose names differ only in case cannot be told apart.
            definitionOf(row, 1)
                .columns
                .merge(column.name(), column, (one, other) -> one.merge(other).withoutKeys());
          }
        });
  }

  private Column columnOf(ResultSet row) throws SQLException {
    String name = Token.nameOf(row.getString("COLUMN_NAME"));
    int jdbcType = row.getInt("DATA_TYPE");
    String typeName = row.getString("TYPE_NAME");
    int size = row.getInt("COLUMN_SIZE");
    KeyType type =
        KeyType.of(
            jdbcType, typeName, row.getInt("DECIMAL_DIGITS"), listing.comparesLettersExactly());
    boolean nullable = row.getInt("NULLABLE") == DatabaseMetaData.columnNullable;
    String byDefault = row.getString("COLUMN_DEF");
    boolean numbered = isYes(row, "IS_AUTOINCREMENT");
    boolean generated = !numbered && isYes(row, "IS_GENERATEDCOLUMN");
    return new Column(
        name,
        Table.tagOf(name),
        type,
        size <= 0 || type == KeyType.INTEGER || typeName.equalsIgnoreCase("uuid")
            ? Integer.MAX_VALUE
            : size,
        nullable && !numbered,
        numbered || generated || (byDefault != null && !byDefault.equalsIgnoreCase("null")),
        numbered,
        generated);
  }

  /** Not every driver has the newer columns. */
  private static boolean isYes(ResultSet row, String label) {
    try {
      return "YES".equals(row.getString(label));
    } catch (SQLException e) {
      return false;
    }
  }

  private void readKeys(String table) throws SQLException {
    Rows.forEach(
        database.getIndexInfo(catalog, null, table, true, true),
        row -> {
          String index = row.getString("INDEX_NAME");
          if (index != null && Listing.isOfApplication(row) && !row.getBoolean("NON_UNIQUE")) {
            SetMultimap<String, String> indexes = definitionOf(row, 1).uniqueIndexes;
            indexes.put(index, Token.nameOf(Strings.nullToEmpty(row.getString("COLUMN_NAME"))));
            if (row.getString("FILTER_CONDITION") != null) {
              // A partial index makes its columns unique only together with its condition.
              indexes.put(index, "");
            }
          }
        });
    Rows.forEach(
        database.getImportedKeys(catalog, null, table),
        row -> definitionOf(row, 5).foreignKeys.add(Token.nameOf(row.getString("FKCOLUMN_NAME"))));
    Rows.forEach(
        database.getExportedKeys(catalog, null, table),
        row ->
            referrers.add(
                new Table.Referrer(
                    row.getString("FKTABLE_CAT"),
                    Token.nameOf(row.getString("FKTABLE_NAME")),
                    Token.nameOf(row.getString("FKCOLUMN_NAME")),
                    Token.nameOf(row.getString("PKCOLUMN_NAME")),
                    row.getInt("UPDATE_RULE"),
                    row.getInt("DELETE_RULE"))));
  }

  private Table merge(String name) {
    List<Definition> all = List.copyOf(definitions.values());
    Map<String, Column> columns = new LinkedHashMap<>();
    all.forEach(
        each -> each.columns.forEach((key, column) -> columns.merge(key, column, Column::merge)));
    Set<Set<String>> unique = new HashSet<>(all.isEmpty() ? Set.of() : all.get(0).uniqueKeys());
    all.forEach(each -> unique.retainAll(each.uniqueKeys()));
    Set<String> foreign =
        all.stream().flatMap(each -> each.foreignKeys.stream()).collect(Collectors.toSet());
    List<String> order = List.copyOf(columns.keySet());
    List<Column> possible =
        columns.values().stream()
            .filter(column -> all.stream().anyMatch(each -> each.locatesBy(column)))
            .sorted(
                Comparator.comparing((Column column) -> !unique.contains(Set.of(column.name())))
                    .thenComparing(Column::isBroad)
                    .thenComparing(column -> !foreign.contains(column.name())))
            .toList();
    return new Table(
        name,
        columns,
        all.stream()
            .allMatch(
                each ->
                    List.copyOf(each.columns.keySet()).equals(order)
                        && each.uniqueKeys().equals(unique)),
        unique,
        foreign,
        possible.stream()
            .filter(column -> all.stream().allMatch(each -> each.locatesBy(column)))
            .toList(),
        possible,
        referrers);
  }
}
