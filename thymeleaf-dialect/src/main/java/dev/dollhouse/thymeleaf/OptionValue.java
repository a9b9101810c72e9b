package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.key.TextNormalizer;
import dev.dollhouse.internal.store.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.IExpressionContext;
import org.thymeleaf.exceptions.TemplateProcessingException;
import org.thymeleaf.standard.expression.IStandardExpression;
import org.thymeleaf.standard.expression.StandardExpressions;
import org.thymeleaf.standard.expression.VariableExpression;

/**
 * The value of a block's option, or one item of a list such as {@code tags}: fixed text, a plain
 * variable, or any other expression.
 */
sealed interface OptionValue {
  Pattern PLAIN_VARIABLE =
      Pattern.compile(
          "\\$\\{\\s*(?!(?:true|false|null|param|session|application)\\s*})([a-z][A-Za-z0-9_]*)\\s*}");
  Pattern HAS_EXPRESSION = Pattern.compile("[$*#@~]\\{");

  @Nullable Object evaluate(IExpressionContext context);

  /**
   * Returns it as one of Thymeleaf's expressions, or null if it is fixed text or is preprocessed.
   */
  default @Nullable IStandardExpression parsed() {
    return this instanceof Parsed own
        ? own.expression()
        : this instanceof Variable variable
            ? new VariableExpression(variable.input().name())
            : null;
  }

  record Text(String text) implements OptionValue {
    @Override
    public Object evaluate(IExpressionContext context) {
      return text;
    }
  }

  /**
   * A plain {@code ${name}}. It is read without SpEL or OGNL, which would cost more than the rest
   * of a hit.
   */
  record Variable(Input input) implements OptionValue {
    @Override
    public @Nullable Object evaluate(IExpressionContext context) {
      return context.getVariable(input.name());
    }
  }

  record Parsed(IStandardExpression expression) implements OptionValue {
    @Override
    public @Nullable Object evaluate(IExpressionContext context) {
      return expression.execute(context);
    }
  }

  /** An expression with {@code __…__}, which has to be parsed anew each time. */
  record Preprocessed(String source) implements OptionValue {
    @Override
    public @Nullable Object evaluate(IExpressionContext context) {
      return StandardExpressions.getExpressionParser(context.getConfiguration())
          .parseExpression(context, source)
          .execute(context);
    }
  }

  /** Reads a value in which text may stand around expressions, as in {@code category-${id}}. */
  static OptionValue of(String source, IExpressionContext context) {
    String text = TextNormalizer.trim(source);
    boolean quoted = text.startsWith("'") || text.startsWith("|");
    if (!quoted && !HAS_EXPRESSION.matcher(text).find()) {
      return new Text(text);
    }
    return expression(
        quoted || !Character.isLetterOrDigit(text.charAt(0)) ? text : '|' + text + '|', context);
  }

  static OptionValue expression(String source, IExpressionContext context) {
    Matcher variable = PLAIN_VARIABLE.matcher(source);
    if (variable.matches()) {
      return new Variable(Input.variable(variable.group(1)));
    } else if (source.contains("__")) {
      return new Preprocessed(source);
    }
    try {
      return new Parsed(
          StandardExpressions.getExpressionParser(context.getConfiguration())
              .parseExpression(context, source));
    } catch (TemplateProcessingException e) {
      throw new IllegalArgumentException(
          "\"" + source + "\" is not an expression. Write one such as ${product}.", e);
    }
  }

  /** Reads values that commas separate, outside brackets and quotes. */
  static List<OptionValue> list(String source, IExpressionContext context) {
    List<String> items = new ArrayList<>();
    int start = 0;
    int depth = 0;
    char quote = 0;
    for (int i = 0; i < source.length(); i++) {
      char c = source.charAt(i);
      if (quote != 0) {
        i += c == '\\' ? 1 : 0;
        quote = c == quote ? 0 : quote;
      } else if (c == '\'' || (c == '|' && depth == 0)) {
        quote = c;
      } else if (c == ',' && depth == 0) {
        items.add(source.substring(start, i));
        start = i + 1;
      } else {
        depth += "({[".indexOf(c) >= 0 ? 1 : ")}]".indexOf(c) >= 0 ? -1 : 0;
      }
    }
    items.add(source.substring(start));
    return items.stream()
        .filter(item -> !TextNormalizer.trim(item).isEmpty())
        .map(item -> of(item, context))
        .toList();
  }
}
