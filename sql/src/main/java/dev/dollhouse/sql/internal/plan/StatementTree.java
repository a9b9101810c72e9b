package dev.dollhouse.sql.internal.plan;

import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.sql.internal.schema.Catalog;
import dev.dollhouse.sql.internal.schema.Code;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.ParenthesedStatement;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.delete.Delete;
import net.sf.jsqlparser.statement.insert.Insert;
import net.sf.jsqlparser.statement.merge.Merge;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.WithItem;
import net.sf.jsqlparser.statement.update.Update;
import net.sf.jsqlparser.statement.upsert.Upsert;
import org.jspecify.annotations.Nullable;

/** Walks a parsed statement, and finds its uses of tables, its query blocks and its writes. */
final class StatementTree {
  final List<TableUse> uses = new ArrayList<>();

  /** Each INSERT, UPDATE and the like, with the tables that it selects from. */
  final Map<Statement, QueryBlock> writes = new LinkedHashMap<>();

  /** The names of its common table expressions. */
  final Set<String> ownNames = new HashSet<>();

  /** What the result says of the tables, if the statement is one SELECT. */
  @Nullable ResultShape result;

  private final Catalog catalog;
  private final Statement root;
  private final Set<Object> seen = Sets.newIdentityHashSet();

  StatementTree(Statement root, Catalog catalog) {
    this.root = root;
    this.catalog = catalog;
    findOwnNames(root);
    seen.clear();
    walk(root, null, false);
  }

  private void findOwnNames(Object node) {
    if (seen.add(node)) {
      if (node instanceof WithItem<?> item) {
        ownNames.add(Nodes.nameOf(item.getAliasName()));
      }
      Nodes.childrenOf(node).forEach(this::findOwnNames);
    }
  }

  private void walk(@Nullable Object node, @Nullable QueryBlock parent, boolean followsResult) {
    if (node == null || !seen.add(node)) {
      return;
    } else if (node instanceof ParenthesedStatement && !(node instanceof ParenthesedSelect)) {
      // In JSqlParser, a write in parentheses is a subclass of that write. Do not count it twice.
      Nodes.childrenOf(node).forEach(child -> walk(child, null, false));
    } else if (node instanceof Table table) {
      addUse(table, false);
    } else if (node instanceof Column column) {
      seen.add(column.getTable());
    } else if (node instanceof AllTableColumns star) {
      seen.add(star.getTable());
    } else if (node instanceof PlainSelect select) {
      addSelect(select, parent, followsResult);
    } else if (node instanceof Update update) {
      List<Join> joins = new ArrayList<>(Nodes.orEmpty(update.getStartJoins()));
      Stream.ofNullable(update.getFromItem())
          .forEach(item -> joins.add(new Join().setFromItem(item)));
      joins.addAll(Nodes.orEmpty(update.getJoins()));
      addWrite(update, update.getTable(), joins, update.getWhere());
    } else if (node instanceof Delete delete) {
      seen.addAll(Nodes.orEmpty(delete.getTables()));
      List<Join> joins = new ArrayList<>();
      Nodes.orEmpty(delete.getUsingFromItemList())
          .forEach(item -> joins.add(new Join().setFromItem(item)));
      joins.addAll(Nodes.orEmpty(delete.getJoins()));
      addWrite(delete, delete.getTable(), joins, delete.getWhere());
    } else if (node instanceof Insert || node instanceof Upsert || node instanceof Merge) {
      writes.put((Statement) node, new QueryBlock(null, catalog.syntax()));
    }
    // A subquery in any other part of a statement may not see that statement's tables.
    boolean inherits = !(node instanceof Statement) || node instanceof ParenthesedSelect;
    for (Object child : Nodes.childrenOf(node)) {
      walk(child, inherits ? parent : null, inherits && followsResult);
    }
  }

  private void addWrite(
      Statement write, Table table, List<Join> joins, @Nullable Expression where) {
    var block = new QueryBlock(null, catalog.syntax());
    addTables(block, table, joins);
    restrict(block, joins, where, false);
    writes.put(write, block);
  }

  private void addSelect(PlainSelect select, @Nullable QueryBlock parent, boolean followsResult) {
    seen.addAll(Nodes.orEmpty(select.getForUpdateTables()));
    seen.addAll(Nodes.orEmpty(select.getIntoTables()));
    var block = new QueryBlock(parent, catalog.syntax());
    block.followsResult = followsResult && parent != null && parent.parent == null;
    List<Join> joins = Nodes.orEmpty(select.getJoins());
    addTables(block, select.getFromItem(), joins);
    block.hasPlainJoins &= select.getOracleHierarchical() == null;
    List<SelectItem<?>> items = Nodes.orEmpty(select.getSelectItems());
    if (items.stream()
        .anyMatch(
            item ->
                item.getExpression() instanceof AllColumns
                    && !(item.getExpression() instanceof AllTableColumns))) {
      block.uses.forEach(use -> use.isUnderStar = true);
    }
    ResultShape shape = select == root ? new ResultShape(select, block, catalog) : null;
    result = shape != null ? shape : result;
    restrict(block, joins, select.getWhere(), shape != null && shape.leftJoinsFollowResult());
    walk(items, block, shape != null && shape.itemsFollowResult());
    walk(select.getWhere(), block, false);
  }

  private void addTables(QueryBlock block, @Nullable FromItem first, List<Join> joins) {
    addTable(block, first, false);
    for (Join join : joins) {
      block.hasPlainJoins &=
          !(join.isRight()
                  || join.isFull()
                  || join.isSemi()
                  || join.isAsOf()
                  || join.isAny()
                  || join.isWindowJoin())
              && (join.isLeft() || !join.isOuter())
              && Nodes.orEmpty(join.getOnExpressions()).size() <= 1;
      addTable(block, join.getFromItem(), join.isLeft());
    }
  }

  private void addTable(QueryBlock block, @Nullable FromItem item, boolean outerJoined) {
    if (item instanceof Table table) {
      seen.add(table);
      TableUse use = addUse(table, true);
      use.isOuterJoined = outerJoined;
      block.uses.add(use);
      if (use.table == null) {
        block.otherAliases.add(use.alias);
      }
      Nodes.childrenOf(table).forEach(child -> walk(child, null, false));
    } else if (item instanceof ParenthesedFromItem group) {
      // For joins in parentheses, the tables and aliases are followed, but not the conditions.
      var inner = new QueryBlock(null, catalog.syntax());
      addTables(inner, group.getFromItem(), Nodes.orEmpty(group.getJoins()));
      inner.uses.forEach(use -> use.isUnderStar = true);
      inner.uses.forEach(use -> block.otherAliases.add(use.alias));
      block.otherAliases.addAll(inner.otherAliases);
      block.otherAliases.add(aliasOf(item));
    } else if (item != null) {
      block.otherAliases.add(aliasOf(item));
    }
  }

  private static String aliasOf(FromItem item) {
    return item.getAlias() == null ? "" : Nodes.nameOf(item.getAlias().getName());
  }

  @CanIgnoreReturnValue
  private TableUse addUse(Table node, boolean inBlock) {
    String name = Nodes.nameOf(node.getName());
    boolean followed =
        inBlock
            && catalog.has(name)
            && !ownNames.contains(name)
            && !catalog.isView(name)
            && catalog.code(Code.Kind.POLICY, name).isEmpty()
            && node.getPivot() == null
            && node.getUnPivot() == null
            && (node.getAlias() == null || node.getAlias().getAliasColumns() == null);
    var use =
        new TableUse(
            name,
            node.getAlias() == null ? name : aliasOf(node),
            followed ? catalog.table(name) : null,
            uses.size());
    uses.add(use);
    return use;
  }

  private static void restrict(
      QueryBlock block,
      List<Join> joins,
      @Nullable Expression where,
      boolean leftJoinsFollowResult) {
    for (Join join : joins) {
      String alias =
          join.getFromItem() instanceof Table table && table.getAlias() == null
              ? Nodes.nameOf(table.getName())
              : aliasOf(join.getFromItem());
      List<TableUse> joined = block.uses.stream().filter(use -> use.alias.equals(alias)).toList();
      if (joined.size() == 1) {
        for (Column column : Nodes.orEmpty(join.getUsingColumns())) {
          block.restrictUsing(
              joined.get(0), Nodes.nameOf(column.getColumnName()), leftJoinsFollowResult);
        }
      }
      if (!join.isLeft() || joined.size() == 1) {
        for (Expression on : Nodes.orEmpty(join.getOnExpressions())) {
          block.restrict(on, join.isLeft() ? joined.get(0) : null, leftJoinsFollowResult);
        }
      }
    }
    if (where != null) {
      block.restrict(where, null, false);
    }
  }
}
