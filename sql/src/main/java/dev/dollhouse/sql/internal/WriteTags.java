package dev.dollhouse.sql.internal;

import dev.dollhouse.sql.internal.plan.WritePlan;
import dev.dollhouse.sql.internal.plan.WritePlan.Kind;
import dev.dollhouse.sql.internal.schema.Column;
import dev.dollhouse.sql.internal.schema.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Works out the {@link SqlTags} to purge for the committed runs of one {@link WritePlan}. What the
 * runs share is computed once, since a batch may have a thousand.
 */
final class WriteTags {
  private final PurgeSet purges;
  private final Table table;
  private final String prefix;
  private final String parts;
  private final List<Column> selectedBy = new ArrayList<>();
  private final Set<Rows> added = new HashSet<>();

  /** The part of a tag that differs among the changes. */
  private record Rows(String relation, String column, String key) {}

  private WriteTags(PurgeSet purges, Table table, String prefix, String parts) {
    this.purges = purges;
    this.table = table;
    this.prefix = prefix;
    this.parts = parts;
    for (Column column : table.columns().values()) {
      if (purges.isRead(prefix, SqlTags.selectedBy(column.tag()))) {
        selectedBy.add(column);
      }
    }
  }

  static void add(WritePlan plan, List<TableWrite> writes, PurgeSet purges) {
    if (purges.isRead(SqlTags.ANY_WRITE)) {
      purges.add(SqlTags.ANY_WRITE);
    }
    String name = plan.name();
    String prefix = name == null ? SqlTags.ANY_QUERY : SqlTags.table(name);
    if (!purges.isRead(prefix)) {
      return;
    }
    Table table = plan.table();
    Set<String> columns = plan.columns();
    if (table == null) {
      purges.add(prefix);
      return;
    } else if (columns != null && !purges.isRead(prefix, SqlTags.ALL_COLUMNS)) {
      columns =
          columns.stream()
              .filter(column -> purges.isRead(prefix, Table.tagOf(column)))
              .collect(Collectors.toCollection(TreeSet::new));
      if (columns.isEmpty()) {
        return;
      }
    }
    writes.forEach(new WriteTags(purges, table, prefix, SqlTags.parts(columns))::addRows);
  }

  private void addRows(TableWrite write) {
    String pickedBy = SqlTags.pickedBy(locatorOf(write));
    add(write.kind(), pickedBy, SqlTags.ALL_COLUMNS, null, null);
    for (Column column : selectedBy) {
      add(
          write.kind(),
          pickedBy,
          column.tag(),
          column.keysOf(write.before(column.name())),
          column.keysOf(write.after(column.name())));
    }
  }

  /** Returns the column that a write picks its rows by, which is empty if there is none. */
  private String locatorOf(TableWrite write) {
    for (Column column : table.locators()) {
      if (column.keysOf(write.before(column.name())) != null) {
        return column.tag();
      }
    }
    return "";
  }

  private void add(
      Kind kind,
      String pickedBy,
      String column,
      @Nullable Set<String> before,
      @Nullable Set<String> after) {
    if (kind != Kind.INSERT) {
      add(SqlTags.BEFORE, column, before);
      add(pickedBy, column, before);
    }
    if (kind != Kind.DELETE) {
      add(SqlTags.AFTER, column, after);
    }
  }

  private void add(String relation, String column, @Nullable Set<String> keys) {
    for (String key : keys == null ? Set.of(SqlTags.UNKNOWN) : keys) {
      if (added.add(new Rows(relation, column, key))) {
        purges.add(SqlTags.rows(prefix, relation, column, key, parts));
      }
    }
  }
}
