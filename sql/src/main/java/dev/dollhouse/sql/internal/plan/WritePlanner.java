package dev.dollhouse.sql.internal.plan;

import com.google.common.collect.Maps;
import dev.dollhouse.sql.internal.plan.WritePlan.Cause;
import dev.dollhouse.sql.internal.plan.WritePlan.Kind;
import dev.dollhouse.sql.internal.schema.Catalog;
import dev.dollhouse.sql.internal.schema.Column;
import dev.dollhouse.sql.internal.schema.Table;
import dev.dollhouse.sql.internal.text.Bindings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.delete.Delete;
import net.sf.jsqlparser.statement.insert.Insert;
import net.sf.jsqlparser.statement.merge.Merge;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.Values;
import net.sf.jsqlparser.statement.update.Update;
import net.sf.jsqlparser.statement.update.UpdateSet;
import net.sf.jsqlparser.statement.upsert.Upsert;
import org.jspecify.annotations.Nullable;

/**
 * Works out the changes that a parsed statement itself makes. {@link IndirectWrites} adds the rest.
 */
final class WritePlanner {
  final List<WritePlan> writes = new ArrayList<>();

  private final Catalog catalog;
  private final StatementTree tree;

  WritePlanner(StatementTree tree, Catalog catalog) {
    this.catalog = catalog;
    this.tree = tree;
    tree.writes.forEach(this::add);
  }

  private void add(Statement statement, QueryBlock block) {
    if (statement instanceof Update update) {
      addUpdate(update, block);
    } else if (statement instanceof Delete delete) {
      addDelete(delete, block);
    } else if (statement instanceof Insert insert) {
      addInsert(insert);
    } else if (statement instanceof Upsert upsert) {
      addReplace(upsert);
    } else {
      addAny(Nodes.nameOf(((Merge) statement).getTable().getName()));
    }
  }

  private void addAny(String name) {
    writes.add(WritePlan.ofAnyRow(name, Cause.STATEMENT));
  }

  private void addUpdate(Update update, QueryBlock block) {
    // Only MySQL's joins, which come before SET, let it set several tables.
    boolean several = !Nodes.orEmpty(update.getStartJoins()).isEmpty();
    if (several && block.uses.size() <= update.getStartJoins().size()) {
      tree.uses.forEach(use -> addAny(use.name));
      return;
    }
    for (TableUse use : several ? block.uses : targets(block, update.getTable())) {
      Map<String, @Nullable List<Integer>> set = new TreeMap<>();
      forEachSet(
          update.getUpdateSets(),
          (column, value) -> {
            String name = Nodes.nameOf(column.getColumnName());
            String alias = Nodes.nameOf(column.getTableName());
            if (!several || (alias.isEmpty() ? use.has(name) : alias.equals(use.alias))) {
              set.put(name, set.containsKey(name) || value == null ? null : Nodes.slotOf(value));
            }
          });
      if (use.table == null) {
        addAny(use.name);
      } else if (!set.isEmpty()) {
        addUpdate(use.table, knownColumns(use), set);
      }
    }
  }

  private void addUpdate(
      Table table, Map<String, List<Integer>> before, Map<String, @Nullable List<Integer>> set) {
    if (!table.columns().keySet().containsAll(set.keySet())) {
      // It sets a field of a composite column, or a column that was added after the schema was
      // read.
      addAny(table.name());
      return;
    }
    Map<String, List<Integer>> after = new HashMap<>(before);
    set.forEach((column, slots) -> after.compute(column, (name, old) -> slots));
    writes.add(
        new WritePlan(
            table.name(), table, Kind.UPDATE, set.keySet(), before, after, Cause.STATEMENT));
  }

  private interface Assignment {
    /**
     * Receives one assignment. The value is null if it is not known, as for one of a subquery's
     * columns.
     */
    void accept(net.sf.jsqlparser.schema.Column column, @Nullable Expression value);
  }

  private static void forEachSet(@Nullable List<UpdateSet> sets, Assignment action) {
    for (UpdateSet set : Nodes.orEmpty(sets)) {
      boolean paired = set.getColumns().size() == set.getValues().size();
      for (int i = 0; i < set.getColumns().size(); i++) {
        var column = set.getColumns().get(i);
        action.accept(
            column, paired && column.getArrayConstructor() == null ? set.getValues().get(i) : null);
      }
    }
  }

  /**
   * Returns the uses that a write's target refers to. The target may be an alias that is declared
   * later in the statement.
   */
  private List<TableUse> targets(QueryBlock block, net.sf.jsqlparser.schema.Table target) {
    String name =
        Nodes.nameOf(target.getAlias() != null ? target.getAlias().getName() : target.getName());
    List<TableUse> found = block.uses.stream().filter(use -> use.alias.equals(name)).toList();
    List<TableUse> real = found.stream().filter(use -> catalog.has(use.name)).toList();
    if (found.isEmpty() || tree.ownNames.contains(name)) {
      tree.uses.forEach(use -> addAny(use.name));
      return List.of();
    }
    return real.isEmpty() ? found : real;
  }

  private void addDelete(Delete delete, QueryBlock block) {
    var named = Nodes.orEmpty(delete.getTables());
    for (var target : named.isEmpty() ? List.of(delete.getTable()) : named) {
      for (TableUse use : targets(block, target)) {
        if (use.table == null) {
          addAny(use.name);
        } else {
          addDelete(use.table, knownColumns(use));
        }
      }
    }
  }

  private void addDelete(Table table, Map<String, List<Integer>> before) {
    writes.add(
        new WritePlan(table.name(), table, Kind.DELETE, null, before, Map.of(), Cause.STATEMENT));
  }

  private static Map<String, List<Integer>> knownColumns(TableUse use) {
    Map<String, List<Integer>> known = new HashMap<>();
    for (ReadPlan.Condition condition : use.conditions) {
      if (condition instanceof ReadPlan.Given given) {
        known.putIfAbsent(given.column().name(), given.slots());
      }
    }
    return known;
  }

  /** Returns null, and counts any row as changed, if the rows of a table cannot be followed. */
  private @Nullable Table followed(net.sf.jsqlparser.schema.Table target) {
    String name = Nodes.nameOf(target.getName());
    Table table = catalog.has(name) && !catalog.isView(name) ? catalog.table(name) : null;
    if (table == null) {
      addAny(name);
    }
    return table;
  }

  private void addInsert(Insert insert) {
    if (insert.isOracleMultiInsert() || insert.isOverwrite()) {
      tree.uses.forEach(use -> addAny(use.name));
      return;
    }
    Table table = followed(insert.getTable());
    if (table == null) {
      return;
    }
    Map<String, List<Integer>> row = addRows(table, insert.getColumns(), insert.getSelect());
    var action = insert.getConflictAction();
    List<UpdateSet> sets =
        action != null ? action.getUpdateSets() : insert.getDuplicateUpdateSets();
    Map<String, @Nullable List<Integer>> set = new TreeMap<>();
    forEachSet(
        sets,
        (column, value) ->
            set.put(
                Nodes.nameOf(column.getColumnName()), value == null ? null : newValue(value, row)));
    if (!set.isEmpty()) {
      var target = insert.getConflictTarget();
      Set<String> key =
          target == null
              ? onlyKey(table, insert.getColumns())
              : target.getIndexExpression() != null
                  ? Set.of()
                  : Nodes.orEmpty(target.getIndexColumnNames()).stream()
                      .map(Nodes::nameOf)
                      .collect(Collectors.toSet());
      addUpdate(table, conflicting(row, key), set);
    }
  }

  /**
   * Returns the slots of what an upsert sets, which may be the value that it would have inserted.
   */
  private static @Nullable List<Integer> newValue(
      Expression value, Map<String, List<Integer>> row) {
    if (value instanceof net.sf.jsqlparser.schema.Column column
        && Nodes.nameOf(column.getTableName()).equals("excluded")) {
      return row.get(Nodes.nameOf(column.getColumnName()));
    } else if (value instanceof Function call && "values".equalsIgnoreCase(call.getName())) {
      return row.get(Nodes.nameOf(String.valueOf(call.getParameters())));
    }
    return Nodes.slotOf(value);
  }

  private void addReplace(Upsert replace) {
    Table table = followed(replace.getTable());
    if (table != null && String.valueOf(replace.getUpsertType()).equals("REPLACE")) {
      Map<String, List<Integer>> row = addRows(table, replace.getColumns(), replace.getSelect());
      addDelete(table, conflicting(row, onlyKey(table, replace.getColumns())));
    } else if (table != null) {
      addAny(table.name());
    }
  }

  /** Returns the one unique key that a new row can clash on, or no columns if there are several. */
  private static Set<String> onlyKey(
      Table table, @Nullable List<net.sf.jsqlparser.schema.Column> named) {
    List<String> given = namesOf(table, named);
    List<Set<String>> keys =
        table.uniqueKeys().stream()
            .filter(
                key ->
                    key.stream()
                        .map(table.columns()::get)
                        .noneMatch(
                            column ->
                                column != null
                                    && column.isAutoIncrement()
                                    && named != null
                                    && !given.contains(column.name())))
            .toList();
    return table.isUniform() && keys.size() == 1 ? keys.get(0) : Set.of();
  }

  private static Map<String, List<Integer>> conflicting(
      Map<String, List<Integer>> row, Set<String> key) {
    return Map.copyOf(Maps.filterKeys(row, key::contains));
  }

  private static List<String> namesOf(
      Table table, @Nullable List<net.sf.jsqlparser.schema.Column> named) {
    if (named == null) {
      return table.isUniform() ? List.copyOf(table.columns().keySet()) : List.of();
    }
    return named.stream().map(column -> Nodes.nameOf(column.getColumnName())).toList();
  }

  /** Adds an insert, and returns the slots of each column whose values are known. */
  private Map<String, List<Integer>> addRows(
      Table table, @Nullable List<net.sf.jsqlparser.schema.Column> named, @Nullable Select source) {
    List<String> names = namesOf(table, named);
    List<List<? extends Expression>> rows =
        source instanceof Values values ? rowsOf(values.getExpressions()) : List.of();
    Map<String, List<Integer>> known = new HashMap<>();
    if (!rows.isEmpty() && rows.stream().allMatch(row -> row.size() == names.size())) {
      for (int i = 0; i < names.size(); i++) {
        int position = i;
        List<Integer> slots = Nodes.slotsOf(rows.stream().map(row -> row.get(position)).toList());
        if (slots != null) {
          known.put(names.get(i), slots);
        }
      }
    }
    for (Column column : table.columns().values()) {
      if (named != null && !names.contains(column.name()) && !column.hasDefault()) {
        known.put(column.name(), List.of(Bindings.NULL_SLOT));
      }
    }
    writes.add(
        new WritePlan(table.name(), table, Kind.INSERT, null, Map.of(), known, Cause.STATEMENT));
    return known;
  }

  private static List<List<? extends Expression>> rowsOf(ExpressionList<?> values) {
    if (values instanceof ParenthesedExpressionList) {
      return List.of(values);
    }
    List<List<? extends Expression>> rows = new ArrayList<>();
    values.forEach(
        row -> rows.add(row instanceof ParenthesedExpressionList<?> list ? list : List.of(row)));
    return rows;
  }
}
