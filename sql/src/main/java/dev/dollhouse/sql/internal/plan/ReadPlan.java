package dev.dollhouse.sql.internal.plan;

import dev.dollhouse.sql.internal.schema.Column;
import dev.dollhouse.sql.internal.schema.Table;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One use of a table by a query.
 *
 * @param table null if nothing is known of the rows that it reads
 * @param used the columns that the query names, or null for all
 * @param filtering the used columns that decide which rows are returned, and in which order
 * @param conditions equalities that hold for every row that affects the result
 * @param outputs for each of the table's columns in the result, the index of its {@link
 *     Plan.Output}
 */
public record ReadPlan(
    String name,
    @Nullable Table table,
    @Nullable Set<String> used,
    @Nullable Set<String> filtering,
    List<Condition> conditions,
    Map<String, Integer> outputs,
    Rows rows,
    boolean isOuterJoined) {

  /** Whether the returned rows tell which of the table's rows affect the result. */
  public enum Rows {
    /** They do not: any row that meets the conditions may affect it, as in a sum. */
    NOTHING,
    /** Only the returned rows affect it. */
    ALL,
    /** Other rows affect it only by taking up a position, as the rows before an offset do. */
    ALL_BUT_SKIPPED
  }

  /** A column equals one of some values. */
  public sealed interface Condition {
    Column column();
  }

  /** The values are in the statement. */
  public record Given(Column column, List<Integer> slots) implements Condition {}

  /**
   * The values are those of another table's column.
   *
   * @param other the index of that table's {@code ReadPlan}
   * @param followsResult whether only that table's returned rows supply values
   */
  public record Joined(Column column, int other, Column otherColumn, boolean followsResult)
      implements Condition {}

  /**
   * Returns a read of every row.
   *
   * @param columns null for all
   */
  public static ReadPlan ofAllRows(String name, @Nullable Set<String> columns) {
    return new ReadPlan(name, null, columns, columns, List.of(), Map.of(), Rows.NOTHING, false);
  }
}
