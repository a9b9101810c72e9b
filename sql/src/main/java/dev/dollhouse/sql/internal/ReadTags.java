package dev.dollhouse.sql.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import dev.dollhouse.sql.internal.plan.Plan;
import dev.dollhouse.sql.internal.plan.ReadPlan;
import dev.dollhouse.sql.internal.plan.ReadPlan.Rows;
import dev.dollhouse.sql.internal.schema.Column;
import dev.dollhouse.sql.internal.schema.KeyType;
import dev.dollhouse.sql.internal.schema.Table;
import dev.dollhouse.sql.internal.text.Bindings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out the {@link SqlTags} of one run of a query. */
final class ReadTags {
  private static final int MAX_JOINS = 4;

  private final List<ReadPlan> reads;
  private final Bindings bindings;
  private final @Nullable ReturnedRows rows;
  private final Collection<String> tags;

  /** The joins that are being followed, which may lead in a circle. */
  private final Set<ReadPlan.Condition> following = Sets.newIdentityHashSet();

  /**
   * A column and the values that the query restricts it to, as by {@code author_id IN (1, 2)}.
   *
   * @param size the number of values, which may be more than the number of keys
   */
  private record Range(Column column, Set<String> keys, int size) {}

  /**
   * Creates the tags' builder.
   *
   * @param rows null if it is not known which rows the query returned
   * @param tags the collection to add the tags to
   */
  ReadTags(Plan plan, Bindings bindings, @Nullable ReturnedRows rows, Collection<String> tags) {
    this.reads = plan.reads();
    this.bindings = bindings;
    this.rows = rows;
    this.tags = tags;
  }

  /** Adds the tags of a read in which every row matters. */
  static void addAllRows(ReadPlan read, Collection<String> tags) {
    String table = SqlTags.table(read.name());
    addTable(read, table, List.of(), tags);
    for (String relation : List.of(SqlTags.BEFORE, SqlTags.AFTER)) {
      tags.add(
          SqlTags.rows(
              table, relation, SqlTags.ALL_COLUMNS, SqlTags.UNKNOWN, SqlTags.parts(read.used())));
    }
  }

  private static void addTable(
      ReadPlan read, String table, List<String> selectedBy, Collection<String> tags) {
    Set<String> used = read.used();
    Set<String> parts =
        new LinkedHashSet<>(
            used == null ? List.of(SqlTags.ALL_COLUMNS) : List.of(SqlTags.parts(Set.of())));
    requireNonNullElse(used, Set.<String>of()).forEach(column -> parts.add(Table.tagOf(column)));
    selectedBy.forEach(column -> parts.add(SqlTags.selectedBy(column)));
    tags.add(SqlTags.ANY_QUERY);
    tags.addAll(SqlTags.listing(table, parts));
    Listeners.OF_READS.forEach(listener -> listener.addTags(read.name(), tags));
  }

  void addAll() {
    for (ReadPlan read : reads) {
      Table table = read.table();
      if (table == null) {
        addAllRows(read, tags);
      } else {
        add(read, table);
      }
    }
  }

  private void add(ReadPlan read, Table table) {
    String prefix = SqlTags.table(read.name());
    String used = SqlTags.parts(read.used());
    Range range = rangeOf(read);
    List<String> selectedBy =
        new ArrayList<>(range == null ? List.of() : List.of(range.column.tag()));
    boolean foundAll = range != null && hasFoundAll(read, range);
    if (rows == null || (read.rows() == Rows.NOTHING && !isOneReturnedRow(read))) {
      add(prefix, SqlTags.BEFORE, range, used);
    } else {
      add(prefix, SqlTags.pickedBy(""), range, used);
      for (Column locator : table.possibleLocators()) {
        Set<String> keys = locator.keysOf(returned(read, locator));
        keys = keys == null && range != null && range.column.equals(locator) ? range.keys : keys;
        if (keys == null || (range != null && shareCompositeKey(table, locator, range.column))) {
          add(prefix, SqlTags.pickedBy(locator.tag()), range, used);
        } else {
          selectedBy.add(locator.tag());
          // A non-unique value matches other rows too, so it is used only for the writes that pick
          // their rows by this column.
          String relation =
              table.isUnique(locator) ? SqlTags.BEFORE : SqlTags.pickedBy(locator.tag());
          keys.forEach(key -> tags.add(SqlTags.rows(prefix, relation, locator.tag(), key, used)));
        }
      }
      if (read.rows() == Rows.ALL_BUT_SKIPPED) {
        add(prefix, SqlTags.BEFORE, range, SqlTags.parts(read.filtering()));
      }
    }
    // If the query found a row for each of its unique values, no other row can come to match.
    if (!foundAll) {
      add(prefix, SqlTags.AFTER, range, SqlTags.parts(read.filtering()));
    }
    addTable(read, prefix, selectedBy, tags);
  }

  /**
   * Tells whether the locator and another column are parts of one composite unique key. A write
   * that picks rows by the locator then usually gives the other column too, which may be more
   * selective.
   */
  private static boolean shareCompositeKey(Table table, Column locator, Column other) {
    return !locator.equals(other)
        && !table.isUnique(locator)
        && !table.foreignKeys().contains(locator.name())
        && table.uniqueKeys().stream()
            .anyMatch(key -> key.contains(locator.name()) && key.contains(other.name()))
        && !other.isBroad();
  }

  private void add(String prefix, String relation, @Nullable Range range, String parts) {
    String column = range == null ? SqlTags.ALL_COLUMNS : range.column.tag();
    if (range == null || !range.keys.isEmpty()) {
      tags.add(SqlTags.rows(prefix, relation, column, SqlTags.UNKNOWN, parts));
    }
    if (range != null) {
      range.keys.forEach(key -> tags.add(SqlTags.rows(prefix, relation, column, key, parts)));
    }
  }

  private @Nullable Range rangeOf(ReadPlan read) {
    for (ReadPlan.Condition condition : read.conditions()) {
      Collection<Object> values = valuesOf(read, condition);
      Set<String> keys = condition.column().keysOf(values);
      if (keys != null) {
        return new Range(condition.column(), keys, sizeOf(values));
      }
    }
    return null;
  }

  private @Nullable Collection<Object> valuesOf(ReadPlan read, ReadPlan.Condition condition) {
    if (!(condition instanceof ReadPlan.Joined joined)) {
      return bindings.valuesOf(((ReadPlan.Given) condition).slots());
    } else if (following.size() >= MAX_JOINS || !following.add(condition)) {
      return null;
    }
    try {
      return joinedValues(read, joined);
    } finally {
      following.remove(condition);
    }
  }

  private @Nullable Collection<Object> joinedValues(ReadPlan read, ReadPlan.Joined joined) {
    ReadPlan other = reads.get(joined.other());
    for (ReadPlan.Condition condition : other.conditions()) {
      Collection<Object> values =
          condition.column().equals(joined.otherColumn()) ? valuesOf(other, condition) : null;
      if (values != null) {
        return values;
      }
    }
    if (!joined.followsResult() && !isOneReturnedRow(other)) {
      return null;
    }
    Set<Object> ofOther = returned(other, joined.otherColumn());
    Set<Object> own = returned(read, joined.column());
    // If a left join found no row, its column is NULL and does not show the value that was looked
    // for.
    return ofOther != null ? ofOther : own == null || own.contains(Bindings.NULL) ? null : own;
  }

  /** Tells whether at most one row of a table can match, and the query returned that row. */
  private boolean isOneReturnedRow(ReadPlan read) {
    Range range = rows == null ? null : rangeOf(read);
    return range != null && range.size == 1 && hasFoundAll(read, range);
  }

  /**
   * Tells whether a range is of a unique column, and the result has a row for each of its values.
   */
  private boolean hasFoundAll(ReadPlan read, Range range) {
    if (rows == null || !requireNonNull(read.table()).isUnique(range.column)) {
      return false;
    } else if (range.size != 1) {
      return range.column.type() != KeyType.BYTES
          && sizeOf(returned(read, range.column)) >= range.size;
    }
    return (read.rows() != Rows.NOTHING && !read.isOuterJoined() && !rows.isEmpty())
        || read.outputs().values().stream()
            .map(rows::valuesOf)
            .anyMatch(values -> sizeOf(values) > 0);
  }

  /** Counts the different values other than NULL. */
  private static int sizeOf(@Nullable Collection<Object> values) {
    if (values == null) {
      return 0;
    }
    Set<Object> distinct = new HashSet<>(values);
    distinct.remove(Bindings.NULL);
    return distinct.size();
  }

  private @Nullable Set<Object> returned(ReadPlan read, Column column) {
    return rows == null ? null : rows.valuesOf(read.outputs().get(column.name()));
  }
}
