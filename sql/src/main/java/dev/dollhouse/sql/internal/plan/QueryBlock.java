package dev.dollhouse.sql.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.sql.internal.schema.Column;
import dev.dollhouse.sql.internal.text.Lexer;
import dev.dollhouse.sql.internal.text.Syntax;
import dev.dollhouse.sql.internal.text.Token;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.relational.EqualsTo;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import org.jspecify.annotations.Nullable;

/**
 * The tables of one SELECT, UPDATE or DELETE, and the equalities that its conditions put on them.
 */
final class QueryBlock {
  private static final Set<String> OR = Set.of("or", "xor");

  private final Syntax syntax;

  final List<TableUse> uses = new ArrayList<>();

  /**
   * The aliases of its other sources, whose rows cannot be followed: views, subqueries and the
   * like.
   */
  final Set<String> otherAliases = new HashSet<>();

  /**
   * The enclosing block, whose columns this block can see, or null if there is none or it is not
   * known.
   */
  final @Nullable QueryBlock parent;

  /** Whether its joins are all inner or left ones, without parentheses. */
  boolean hasPlainJoins = true;

  /**
   * Whether this subquery matters only for the parent's rows that the query returns, as one in the
   * select list does.
   */
  boolean followsResult;

  /** A column of one use of a table. */
  record Reference(TableUse use, Column column, QueryBlock block) {}

  QueryBlock(@Nullable QueryBlock parent, Syntax syntax) {
    this.syntax = syntax;
    this.parent = parent;
  }

  /** Returns the column that an expression is, or null if that is not certain. */
  @Nullable Reference resolve(Expression expression) {
    if (!(Nodes.withoutParentheses(expression) instanceof net.sf.jsqlparser.schema.Column column)
        || column.getArrayConstructor() != null
        || !hasPlainJoins) {
      return null;
    }
    String name = Nodes.nameOf(column.getColumnName());
    String alias = Nodes.nameOf(column.getTableName());
    List<TableUse> found =
        uses.stream()
            .filter(use -> alias.isEmpty() ? use.has(name) : use.alias.equals(alias))
            .toList();
    if (alias.isEmpty() ? !otherAliases.isEmpty() : otherAliases.contains(alias)) {
      return null;
    } else if (found.isEmpty()) {
      return parent == null || alias.isEmpty() ? null : parent.resolve(column);
    }
    TableUse use = found.get(0);
    return found.size() == 1 && use.has(name) ? referenceTo(use, name) : null;
  }

  /**
   * Notes the equalities that a condition requires.
   *
   * @param only the one table that a left join's condition restricts, or null for all
   */
  void restrict(Expression condition, @Nullable TableUse only, boolean leftJoinsFollowResult) {
    Expression test = Nodes.withoutParentheses(condition);
    if (hasAlternatives(test)) {
      return;
    } else if (test instanceof AndExpression both) {
      restrict(both.getLeftExpression(), only, leftJoinsFollowResult);
      restrict(both.getRightExpression(), only, leftJoinsFollowResult);
    } else if (test instanceof EqualsTo equals) {
      equate(equals.getLeftExpression(), equals.getRightExpression(), only, leftJoinsFollowResult);
      equate(equals.getRightExpression(), equals.getLeftExpression(), only, leftJoinsFollowResult);
    } else if (test instanceof InExpression in
        && !in.isNot()
        && in.getRightExpression() instanceof ParenthesedExpressionList<?> list) {
      if (in.getLeftExpression() instanceof ParenthesedExpressionList<?> columns
          && columns.size() > 1) {
        restrictToRows(columns, list, only);
      } else {
        restrictToValues(own(in.getLeftExpression(), only), Nodes.slotsOf(list));
      }
    }
  }

  /** Handles {@code (a, b) IN ((?, ?))}, by which Hibernate loads a composite id. */
  private void restrictToRows(
      List<? extends Expression> columns,
      List<? extends Expression> rows,
      @Nullable TableUse only) {
    for (int i = 0; i < columns.size(); i++) {
      List<Expression> values = new ArrayList<>();
      for (Expression row : rows) {
        if (!(row instanceof ParenthesedExpressionList<?> items)
            || items.size() != columns.size()) {
          return;
        }
        values.add(items.get(i));
      }
      restrictToValues(own(columns.get(i), only), Nodes.slotsOf(values));
    }
  }

  /**
   * Tells whether a condition has an OR outside parentheses. It scans the text, since the parser
   * binds some operators more loosely than OR.
   */
  private boolean hasAlternatives(Expression test) {
    int depth = 0;
    for (Token token : Lexer.tokens(test.toString(), Syntax.STANDARD)) {
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      // Only MySQL reads || as OR.
      if (depth == 0 && (token.isIn(OR) || (token.is("|") && syntax == Syntax.MYSQL))) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Reference own(Expression expression, @Nullable TableUse only) {
    Reference reference = resolve(expression);
    return reference != null && reference.block == this && (only == null || reference.use == only)
        ? reference
        : null;
  }

  private void equate(
      Expression column, Expression value, @Nullable TableUse only, boolean leftJoinsFollowResult) {
    if (column instanceof ParenthesedExpressionList<?> columns
        && value instanceof ParenthesedExpressionList<?> values
        && columns.size() == values.size()) {
      for (int i = 0; i < columns.size(); i++) {
        equate(columns.get(i), values.get(i), only, leftJoinsFollowResult);
      }
      return;
    }
    Reference own = own(column, only);
    Reference other = resolve(value);
    if (own != null && other != null) {
      join(own, other, other.block == this ? only != null && leftJoinsFollowResult : followsResult);
    } else if (value instanceof Function any
        && "any".equalsIgnoreCase(any.getName())
        && any.getParameters() != null) {
      restrictToValues(own, Nodes.slotsOf(any.getParameters()));
    } else {
      restrictToValues(own, Nodes.slotOf(value));
    }
  }

  /** Notes the equality of {@code JOIN … USING (name)}, if it is certain which table is meant. */
  void restrictUsing(TableUse joined, String name, boolean leftJoinsFollowResult) {
    List<TableUse> earlier =
        uses.subList(0, uses.indexOf(joined)).stream().filter(use -> use.has(name)).toList();
    if (hasPlainJoins && otherAliases.isEmpty() && earlier.size() == 1 && joined.has(name)) {
      Reference left = referenceTo(earlier.get(0), name);
      Reference right = referenceTo(joined, name);
      join(right, left, joined.isOuterJoined && leftJoinsFollowResult);
      if (!joined.isOuterJoined) {
        join(left, right, false);
      }
    }
  }

  private Reference referenceTo(TableUse use, String column) {
    return new Reference(
        use, requireNonNull(requireNonNull(use.table).columns().get(column)), this);
  }

  private static void join(Reference own, Reference other, boolean followsResult) {
    if (other.use != own.use && other.column.type() == own.column.type()) {
      own.use.conditions.add(
          new ReadPlan.Joined(own.column, other.use.number, other.column, followsResult));
    }
  }

  private static void restrictToValues(@Nullable Reference column, @Nullable List<Integer> slots) {
    if (column != null && slots != null) {
      column.use.conditions.add(new ReadPlan.Given(column.column, slots));
    }
  }
}
