package dev.dollhouse.sql.internal.plan;

import dev.dollhouse.sql.internal.schema.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One mention of a table in a statement. */
final class TableUse {
  final String name;

  /** The name that its columns are qualified with. */
  final String alias;

  /** Null for a view, and for any other use whose rows cannot be followed. */
  final @Nullable Table table;

  final int number;
  final List<ReadPlan.Condition> conditions = new ArrayList<>();
  boolean isOuterJoined;
  boolean isUnderStar;

  TableUse(String name, String alias, @Nullable Table table, int number) {
    this.name = name;
    this.alias = alias;
    this.table = table;
    this.number = number;
  }

  boolean has(String column) {
    return table != null && table.columns().containsKey(column);
  }
}
