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
 * @param filtering those of them that decide which rows it returns, and in which order
 * @param conditions what every row that matters meets
 * @param outputs for each of its columns that the result has, the number of that {@link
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

  /** What the rows of the result say of the table's rows. */
  public enum Rows {
    /** Any row that meets the conditions may count, as in a sum. */
    NOTHING,
    /** A row that is not returned does not count. */
    ALL,
    /** A row that is not returned counts only by taking a place, as before an offset. */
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
   * @param other the number of that table's {@code ReadPlan}
   * @param followsResult whether only those of that table's rows count that the query returns
   */
  public record Joined(Column column, int other, Column otherColumn, boolean followsResult)
      implements Condition {}

  /** Returns a read of some columns, or given null all, in every row. */
  public static ReadPlan ofAllRows(String name, @Nullable Set<String> columns) {
    return new ReadPlan(name, null, columns, columns, List.of(), Map.of(), Rows.NOTHING, false);
  }
}
