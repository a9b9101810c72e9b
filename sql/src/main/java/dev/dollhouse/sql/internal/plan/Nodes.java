package dev.dollhouse.sql.internal.plan;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Ints;
import dev.dollhouse.sql.internal.text.Bindings;
import dev.dollhouse.sql.internal.text.SqlText;
import dev.dollhouse.sql.internal.text.Syntax;
import dev.dollhouse.sql.internal.text.Token;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.JdbcParameter;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.statement.Statement;
import org.jspecify.annotations.Nullable;

/** Parses statements with JSqlParser, and takes its trees apart. */
final class Nodes {
  /** The parser takes long over a statement that is larger or deeper. */
  private static final int MAX_TOKENS = 10_000;

  private static final int MAX_DEPTH = 12;

  private static final String PARSER = CCJSqlParser.class.getPackageName();
  private static final String LIBRARY = PARSER.substring(0, PARSER.lastIndexOf('.'));
  private static final Pattern LOSSLESS_TYPE =
      Pattern.compile("(?i)(big|small)?int(eger|[248])?|uuid|text|varchar");

  private Nodes() {}

  /** Returns null for a statement that the parser does not know. */
  static @Nullable Statement parse(SqlText text, Syntax syntax) {
    if (text.tokens().size() > MAX_TOKENS) {
      return null;
    }
    String sql = Spellings.forParser(text.shape());
    int depth = CCJSqlParserUtil.getNestingDepth(sql);
    if (depth > MAX_DEPTH) {
      return null;
    }
    try {
      // Not through CCJSqlParserUtil.parse, which starts a thread.
      return CCJSqlParserUtil.newParser(sql)
          .withSquareBracketQuotation(syntax == Syntax.BRACKETS)
          .withAllowComplexParsing(depth <= MAX_DEPTH / 3)
          .Statement();
    } catch (ParseException | RuntimeException | StackOverflowError e) {
      return null;
    }
  }

  /**
   * Returns a node's children, found by reflection. JSqlParser's visitors skip some places where a
   * subquery can stand.
   */
  static List<Object> childrenOf(Object node) {
    List<@Nullable Object> children = new ArrayList<>();
    if (node instanceof Collection<?> items) {
      children.addAll(items);
    } else if (node instanceof Map<?, ?> map) {
      children.addAll(map.entrySet());
    } else if (node instanceof Map.Entry<?, ?> entry) {
      children.addAll(Arrays.asList(entry.getKey(), entry.getValue()));
    } else if (node instanceof Object[] items) {
      children.addAll(Arrays.asList(items));
    }
    for (Class<?> type = node.getClass(); isOfTree(type); type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          children.add(valueOf(field, node));
        }
      }
    }
    return children.stream().<Object>flatMap(Stream::ofNullable).toList();
  }

  private static boolean isOfTree(Class<?> type) {
    return type.getName().startsWith(LIBRARY) && !type.getName().startsWith(PARSER);
  }

  private static @Nullable Object valueOf(Field field, Object node) {
    try {
      field.setAccessible(true);
      return field.get(node);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  static <T> List<T> orEmpty(@Nullable Collection<T> items) {
    return items == null ? List.of() : List.copyOf(items);
  }

  static Expression withoutParentheses(Expression expression) {
    return expression instanceof ParenthesedExpressionList<?> list && list.size() == 1
        ? withoutParentheses(list.get(0))
        : expression;
  }

  /** Returns a list of one slot if the expression is a plain value, or else null. */
  static @Nullable List<Integer> slotOf(Expression expression) {
    Expression value = withoutParentheses(expression);
    if (value instanceof CastExpression cast) {
      return LOSSLESS_TYPE.matcher(String.valueOf(cast.getColDataType())).matches()
          ? slotOf(cast.getLeftExpression())
          : null;
    }
    Integer slot =
        value instanceof JdbcParameter || value instanceof LongValue || value instanceof StringValue
            ? Ints.tryParse(CharMatcher.anyOf("?'").trimFrom(value.toString()))
            : value instanceof NullValue ? (Integer) Bindings.NULL_SLOT : null;
    return slot == null ? null : List.of(slot);
  }

  static String nameOf(@Nullable String identifier) {
    return identifier == null ? "" : Token.nameOf(identifier);
  }

  /** Returns the slots of some expressions, or null unless all of them are plain values. */
  static @Nullable List<Integer> slotsOf(List<? extends Expression> items) {
    List<Integer> slots = new ArrayList<>();
    for (Expression item : items) {
      List<Integer> slot = slotOf(item);
      if (slot == null) {
        return null;
      }
      slots.addAll(slot);
    }
    return slots;
  }
}
