package dev.dollhouse.sql.internal.plan;

import dev.dollhouse.sql.internal.plan.ReadPlan.Rows;
import dev.dollhouse.sql.internal.schema.Catalog;
import dev.dollhouse.sql.internal.text.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.SelectItem;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a SELECT's result depends only on the rows that it returns, and finds those rows'
 * keys in the result. A plain list does depend only on them, but an aggregate or a window function
 * depends on other rows too.
 */
final class ResultShape {
  /**
   * The aggregates of MySQL and SQLite. Only those databases allow an aggregate beside a plain
   * column without GROUP BY.
   */
  private static final Pattern AGGREGATE =
      Pattern.compile(
          "count|sum|total|avg|min|max|std\\w*|var_?[ips]\\w*|bit_(and|or|xor)|\\w*(agg|group)\\w*|any_value|st_collect");

  /** These make one row of the result depend on others. */
  private static final Set<String> ACROSS_ROWS =
      Set.of(
          "over",
          "having",
          "qualify",
          "rownum",
          "percent",
          "sql_calc_found_rows",
          "tablesample",
          "@");

  /** These put NULL in the place of a row's value. */
  private static final Set<String> SUBTOTALS = Set.of("rollup", "cube", "grouping");

  private final PlainSelect select;
  private final QueryBlock block;
  private final List<SelectItem<?>> items;
  private final Rows rows;
  private final boolean hasSubtotals;

  /** The tokens that decide which rows come back, and in which order. */
  private final List<Token> filtering = new ArrayList<>();

  private boolean filtersByItems;
  private boolean filtersOuterJoins;

  ResultShape(PlainSelect select, QueryBlock block, Catalog catalog) {
    this.select = select;
    this.block = block;
    this.items = Nodes.orEmpty(select.getSelectItems());
    List<Token> all = catalog.tokens(select.toString());
    this.hasSubtotals = all.stream().anyMatch(token -> token.isIn(SUBTOTALS));
    this.rows = rowsOf(outsideSubqueries(all));

    List<Token> tests = new ArrayList<>();
    Stream.ofNullable(select.getWhere())
        .forEach(where -> tests.addAll(catalog.tokens(" , " + where)));
    for (var order : Nodes.orEmpty(select.getOrderByElements())) {
      tests.addAll(catalog.tokens(" , " + order));
      filtersByItems |=
          Nodes.withoutParentheses(order.getExpression()) instanceof LongValue
              || order.toString().equalsIgnoreCase("all");
    }
    for (Join join : Nodes.orEmpty(select.getJoins())) {
      List<Token> ofJoin = new ArrayList<>();
      Nodes.orEmpty(join.getOnExpressions())
          .forEach(on -> ofJoin.addAll(catalog.tokens(" , " + on)));
      Nodes.orEmpty(join.getUsingColumns())
          .forEach(column -> ofJoin.addAll(catalog.tokens(" , " + column)));
      if (!(join.getFromItem() instanceof net.sf.jsqlparser.schema.Table) || join.isNatural()) {
        // A lateral subquery may use any table before it.
        ofJoin.addAll(catalog.tokens(join.toString()));
      }
      (join.isLeft() ? filtering : tests).addAll(ofJoin);
    }
    for (SelectItem<?> item : items) {
      String alias = Nodes.nameOf(item.getAliasName());
      if (filtersByItems || (!alias.isEmpty() && namesAlone(tests, alias))) {
        tests.addAll(catalog.tokens(" , " + item.getExpression()));
        filtersByItems |= !(item.getExpression() instanceof Column);
      }
    }
    filtering.addAll(tests);
    for (TableUse use : block.uses) {
      Set<String> tested = use.isOuterJoined ? ColumnUses.of(use, tests, 0) : Set.of();
      filtersOuterJoins |= tested == null || !tested.isEmpty();
    }
    // A source with unknown columns, such as a view, may also be left-joined and then tested.
    filtersOuterJoins |= filtersByItems || !block.otherAliases.isEmpty();
  }

  private static boolean namesAlone(List<Token> tokens, String name) {
    return IntStream.range(0, tokens.size())
        .anyMatch(i -> tokens.get(i).name().equals(name) && !Token.at(tokens, i - 1).is("."));
  }

  private static List<Token> outsideSubqueries(List<Token> tokens) {
    List<Token> own = new ArrayList<>();
    int depth = 0;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (token.is("(") && (depth > 0 || Token.at(tokens, i + 1).is("select"))) {
        depth++;
      } else if (depth == 0) {
        own.add(token);
      } else if (token.is(")")) {
        depth--;
      }
    }
    return own;
  }

  private Rows rowsOf(List<Token> tokens) {
    boolean rowByRow =
        block.hasPlainJoins
            && select.getGroupBy() == null
            && (select.getDistinct() == null || select.getDistinct().getOnSelectItems() == null)
            && items.stream()
                .map(SelectItem::getExpression)
                .anyMatch(item -> item instanceof AllColumns || block.resolve(item) != null)
            && IntStream.range(0, tokens.size())
                .noneMatch(
                    i ->
                        tokens.get(i).isIn(ACROSS_ROWS)
                            || (Token.at(tokens, i + 1).is("(")
                                && AGGREGATE.matcher(tokens.get(i).name()).matches()));
    boolean skips =
        select.getOffset() != null
            || select.getSkip() != null
            || (select.getLimit() != null && select.getLimit().getOffset() != null);
    // Which rows DISTINCT skips depends on all their columns.
    return !rowByRow || (skips && select.getDistinct() != null)
        ? Rows.NOTHING
        : skips ? Rows.ALL_BUT_SKIPPED : Rows.ALL;
  }

  /** Tells whether a left join's table counts only for the rows that are returned. */
  boolean leftJoinsFollowResult() {
    return rows == Rows.ALL && !filtersOuterJoins;
  }

  /** Tells whether a subquery in the select list counts only for the rows that are returned. */
  boolean itemsFollowResult() {
    return rows != Rows.NOTHING && !filtersByItems && select.getDistinct() == null;
  }

  Rows rowsOf(TableUse use) {
    return !block.uses.contains(use) || (use.isOuterJoined && filtersOuterJoins)
        ? Rows.NOTHING
        : rows;
  }

  /** Returns the columns of a table that decide which rows come back, or null if any may. */
  @Nullable Set<String> filteringOf(TableUse use) {
    return filtersByItems ? null : ColumnUses.of(use, filtering, 0);
  }

  /** Returns where a column appears unchanged in the result, or null if it does not. */
  Plan.@Nullable Output outputOf(TableUse use, String column) {
    if (hasSubtotals || !block.hasPlainJoins || !block.uses.contains(use)) {
      return null;
    }
    boolean afterStar = false;
    for (int i = 0; i < items.size(); i++) {
      Expression item = items.get(i).getExpression();
      QueryBlock.Reference plain = block.resolve(item);
      if (plain != null && plain.use() == use && plain.column().name().equals(column)) {
        String alias = Nodes.nameOf(items.get(i).getAliasName());
        return new Plan.Output(afterStar ? 0 : i + 1, alias.isEmpty() ? column : alias);
      } else if (item instanceof AllColumns star) {
        afterStar = true;
        if (covers(star, use)) {
          return new Plan.Output(0, column);
        }
      }
    }
    return null;
  }

  private boolean covers(AllColumns star, TableUse use) {
    if (star.getExceptColumns() != null || star.getReplaceExpressions() != null) {
      return false;
    }
    // USING and NATURAL merge two tables' columns into one.
    return star instanceof AllTableColumns ofTable
        ? Nodes.nameOf(ofTable.getTable().getName()).equals(use.alias)
        : Nodes.orEmpty(select.getJoins()).stream()
            .noneMatch(
                join -> join.isNatural() || !Nodes.orEmpty(join.getUsingColumns()).isEmpty());
  }
}
