package dev.dollhouse.sql.internal.plan;

import java.util.List;

/**
 * What every run of one statement reads and writes.
 *
 * @param readsAll whether it may read any table besides those that are listed
 * @param outputs the result's columns that tell which rows it read
 */
public record Plan(
    boolean readsAll, List<ReadPlan> reads, List<Output> outputs, List<WritePlan> writes) {
  public static final Plan NOTHING = new Plan(false, List.of(), List.of(), List.of());
  public static final Plan EVERYTHING =
      new Plan(true, List.of(), List.of(), List.of(WritePlan.EVERYTHING));

  /**
   * A column of a result.
   *
   * @param position from one, or zero if only its label is known
   */
  public record Output(int position, String label) {}

  public boolean isRead() {
    return readsAll || !reads.isEmpty();
  }

  /** Tells whether nothing has changed if the statement reports no changed rows. */
  public boolean countTellsAll() {
    return writes.stream().allMatch(WritePlan::needsChangedRows);
  }
}
