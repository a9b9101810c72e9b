package dev.dollhouse.sql.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.sql.internal.schema.Column;
import dev.dollhouse.sql.internal.schema.KeyType;
import dev.dollhouse.sql.internal.schema.Table;
import dev.dollhouse.sql.internal.text.Token;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns a query's uses of tables into {@link ReadPlan}s. */
final class ReadPlanner {
  final List<ReadPlan> reads = new ArrayList<>();
  final List<Plan.Output> outputs = new ArrayList<>();

  private final StatementTree tree;
  private final List<Token> tokens;

  /** Makes one plan for each use whose rows are followed. */
  ReadPlanner(StatementTree tree, List<Token> tokens) {
    this.tree = tree;
    this.tokens = tokens;
    Map<Integer, Integer> numbers = new HashMap<>();
    List<TableUse> followed = tree.uses.stream().filter(use -> use.table != null).toList();
    followed.forEach(use -> numbers.put(use.number, numbers.size()));
    followed.forEach(use -> reads.add(planOf(use, requireNonNull(use.table), numbers)));
  }

  private ReadPlan planOf(TableUse use, Table table, Map<Integer, Integer> numbers) {
    long declared =
        tree.uses.stream().filter(other -> other.alias.equals(use.alias)).count()
            + tree.uses.stream()
                .filter(other -> other.name.equals(use.alias) && !other.alias.equals(use.alias))
                .count();
    Set<String> used = use.isUnderStar ? null : ColumnUses.of(use, tokens, declared);
    ResultShape result = tree.result;
    ReadPlan.Rows rows = result == null ? ReadPlan.Rows.NOTHING : result.rowsOf(use);
    Set<String> filtering =
        result == null || rows == ReadPlan.Rows.NOTHING ? null : result.filteringOf(use);
    Map<String, Integer> ownOutputs = new HashMap<>();
    for (Column column : table.columns().values()) {
      Plan.Output output =
          result != null && isWorthReading(use, table, column)
              ? result.outputOf(use, column.name())
              : null;
      if (output != null) {
        ownOutputs.put(column.name(), outputs.size());
        outputs.add(output);
      }
    }
    List<ReadPlan.Condition> conditions =
        use.conditions.stream()
            .map(
                condition ->
                    condition instanceof ReadPlan.Joined joined
                        ? new ReadPlan.Joined(
                            joined.column(),
                            requireNonNull(numbers.get(joined.other())),
                            joined.otherColumn(),
                            joined.followsResult())
                        : condition)
            .sorted(Comparator.comparing(condition -> rankOf(table, condition.column())))
            .toList();
    return new ReadPlan(
        use.name,
        table,
        used,
        filtering == null ? used : filtering,
        conditions,
        ownOutputs,
        rows,
        use.isOuterJoined);
  }

  /** Tells whether writes pick rows by a column, or a join goes by it. */
  private boolean isWorthReading(TableUse use, Table table, Column column) {
    for (TableUse each : tree.uses) {
      for (ReadPlan.Condition condition : each.conditions) {
        if (condition instanceof ReadPlan.Joined joined
            && ((each == use && joined.column().equals(column))
                || (joined.other() == use.number && joined.otherColumn().equals(column)))) {
          return column.type() != KeyType.NONE;
        }
      }
    }
    return table.possibleLocators().contains(column) && column.type() != KeyType.NONE;
  }

  /** Guesses how many rows share a value of a column: the fewer, the lower. */
  private static int rankOf(Table table, Column column) {
    if (table.isUnique(column)) {
      return 0;
    } else if (column.isBroad()) {
      return 4;
    } else if (table.foreignKeys().contains(column.name())) {
      return 2;
    }
    return table.possibleLocators().contains(column) ? 1 : 3;
  }
}
