package dev.dollhouse.sql.internal;

import dev.dollhouse.sql.internal.plan.WritePlan.Kind;
import dev.dollhouse.sql.internal.schema.Column;
import dev.dollhouse.sql.internal.schema.Table;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out the {@link SqlTags} that a committed change purges. */
final class WriteTags {
  private final TableWrite write;
  private final PurgeSet purges;
  private final String prefix;
  private final String parts;

  private WriteTags(TableWrite write, PurgeSet purges, String prefix, String parts) {
    this.write = write;
    this.purges = purges;
    this.prefix = prefix;
    this.parts = parts;
  }

  static void add(TableWrite write, PurgeSet purges) {
    if (purges.isRead(SqlTags.ANY_WRITE)) {
      purges.add(SqlTags.ANY_WRITE);
    }
    String name = write.table();
    String prefix = name == null ? SqlTags.ANY_QUERY : SqlTags.table(name);
    if (!purges.isRead(prefix)) {
      return;
    }
    Table table = write.plan().table();
    Set<String> columns = write.columns();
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
    new WriteTags(write, purges, prefix, SqlTags.parts(columns)).addRows(table);
  }

  private void addRows(Table table) {
    String locator =
        table.locators().stream()
            .filter(column -> column.keysOf(write.before(column.name())) != null)
            .map(Column::tag)
            .findFirst()
            .orElse("");
    add(locator, SqlTags.ALL_COLUMNS, null, null);
    for (Column column : table.columns().values()) {
      if (purges.isRead(prefix, SqlTags.selectedBy(column.tag()))) {
        add(
            locator,
            column.tag(),
            column.keysOf(write.before(column.name())),
            column.keysOf(write.after(column.name())));
      }
    }
  }

  private void add(
      String locator, String column, @Nullable Set<String> before, @Nullable Set<String> after) {
    if (write.kind() != Kind.INSERT) {
      add(SqlTags.BEFORE, column, before);
      add(SqlTags.pickedBy(locator), column, before);
    }
    if (write.kind() != Kind.DELETE) {
      add(SqlTags.AFTER, column, after);
    }
  }

  private void add(String relation, String column, @Nullable Set<String> keys) {
    for (String key : keys == null ? Set.of(SqlTags.UNKNOWN) : keys) {
      purges.add(SqlTags.rows(prefix, relation, column, key, parts));
    }
  }
}
