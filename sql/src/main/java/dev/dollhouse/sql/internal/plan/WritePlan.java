package dev.dollhouse.sql.internal.plan;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.dollhouse.sql.internal.schema.Table;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One change that a statement makes to a table.
 *
 * @param name null for every table
 * @param columns the columns that an update sets, or null for any other change
 * @param before by column, the slots of the values that a changed row may have had before. A column
 *     is missing if they are unknown.
 * @param after the same, for the values after the change
 * @param views the names of the views that may show the table's rows
 */
public record WritePlan(
    @Nullable String name,
    @Nullable Table table,
    Kind kind,
    @Nullable Set<String> columns,
    Map<String, List<Integer>> before,
    Map<String, List<Integer>> after,
    Cause cause,
    Set<String> views) {
  public static final WritePlan EVERYTHING = ofAnyRow(null, Cause.CODE);

  WritePlan(
      @Nullable String name,
      @Nullable Table table,
      Kind kind,
      @Nullable Set<String> columns,
      Map<String, List<Integer>> before,
      Map<String, List<Integer>> after,
      Cause cause) {
    this(name, table, kind, columns, before, after, cause, Set.of());
  }

  /** What happens to the rows. */
  public enum Kind {
    INSERT,
    UPDATE,
    DELETE,
    /** Any of those, to any row. */
    ANY
  }

  /** What makes the change. */
  public enum Cause {
    STATEMENT,
    /**
     * One of several writes in a statement, as in a WITH clause. The statement's update count
     * covers only one of them.
     */
    PART_OF_STATEMENT,
    FOREIGN_KEY,
    /** A trigger, a routine, or a statement that was not understood. */
    CODE
  }

  static WritePlan ofAnyRow(@Nullable String name, Cause cause) {
    return new WritePlan(name, null, Kind.ANY, null, Map.of(), Map.of(), cause);
  }

  WritePlan madeBy(Cause other) {
    return new WritePlan(name, table, kind, columns, before, after, other, views);
  }

  WritePlan shownBy(Set<String> views) {
    return new WritePlan(name, table, kind, columns, before, after, cause, views);
  }

  boolean needsChangedRows() {
    return (cause == Cause.STATEMENT || cause == Cause.FOREIGN_KEY) && kind != Kind.ANY;
  }

  /** Returns this change, with some more columns set to values that are not known. */
  WritePlan alsoSetting(Set<String> more) {
    if (more.isEmpty() || kind == Kind.DELETE || kind == Kind.ANY) {
      return this;
    }
    return new WritePlan(
        name,
        table,
        kind,
        columns == null ? null : new TreeSet<>(Sets.union(columns, more)),
        before,
        Map.copyOf(Maps.filterKeys(after, column -> !more.contains(column))),
        cause);
  }
}
