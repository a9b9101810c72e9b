package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Portable;
import dev.dollhouse.internal.read.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.standard.expression.StandardExpressionExecutionContext;
import org.thymeleaf.standard.expression.VariableExpression;

/**
 * A part of an expression that the template engine evaluates, given the values of its operands.
 * That is slower than a {@link dev.dollhouse.internal.read.Member}, but has the engine's own
 * conversions and restrictions.
 */
final class EngineCall implements Operation, Portable {
  /** The form of an index that OGNL must take for a map's key, even if it is "size". */
  static final String KEY = "{0}[({1})]";

  private final String form;
  private final Kind kind;
  private final boolean hasTarget;
  private final StandardExpressionExecutionContext mode;
  private final @Nullable PlainOperator plain;
  private final Node.Operations sources = new Node.Operations();

  private record Parsed(List<String> names, VariableExpression expression) {}

  private record Published(String form, Kind kind, boolean hasTarget, PublishedMode mode)
      implements Form {
    @Override
    public EngineCall restore(Portable.Place place) throws ReflectiveOperationException {
      return new EngineCall(form, kind, hasTarget, mode.restore());
    }
  }

  /**
   * Creates a call.
   *
   * @param form the source, with {@code {0}} and so on for the operands, as in {@code
   *     {0}.format({1})}
   */
  EngineCall(String form, Kind kind, boolean hasTarget, StandardExpressionExecutionContext mode) {
    this.form = form;
    this.kind = kind;
    this.hasTarget = hasTarget;
    this.mode = mode;
    this.plain = PlainOperator.of(form);
  }

  /** Returns a map key for the classes of some values. */
  static Object classesOf(@Nullable Object[] values) {
    if (values.length == 1) {
      return classOf(values[0]);
    }
    Class<?>[] classes = new Class<?>[values.length];
    Arrays.setAll(classes, i -> classOf(values[i]));
    return Arrays.asList(classes);
  }

  private static Class<?> classOf(@Nullable Object value) {
    return value == null ? Void.class : value.getClass();
  }

  @Override
  public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
    Object result = plain == null ? null : plain.apply(arguments[0], arguments[1]);
    if (result != null) {
      return result;
    }
    Object classes = classesOf(arguments);
    Parsed parsed = (Parsed) sources.get(classes);
    if (parsed == null) {
      // Thymeleaf caches compiled SpEL by its source, and the compiled code fits only the classes
      // that it first met. So each operand's name includes its class.
      List<String> names = new ArrayList<>();
      for (Object argument : arguments) {
        names.add(
            "v" + names.size() + '_' + Integer.toHexString(classOf(argument).getName().hashCode()));
      }
      // SpEL would take a bare name in brackets for the key itself.
      String text =
          form.equals(KEY) && arguments[1] instanceof String
              ? names.get(0) + '[' + names.get(1) + " + '']"
              : describe(names).replaceFirst("\\[(\\w+)]$", "[true ? $1 : null]");
      parsed = new Parsed(names, new VariableExpression(text));
      sources.put(classes, parsed);
    }
    return BlockContext.of(source)
        .context()
        .evaluate(parsed.expression(), mode, parsed.names(), arguments);
  }

  @Override
  public Form portable(Source source) {
    return new Published(form, kind, hasTarget, PublishedMode.of(mode));
  }

  @Override
  public Kind kind() {
    return kind;
  }

  @Override
  public boolean hasTarget() {
    return hasTarget;
  }

  @Override
  public String describe(List<String> arguments) {
    String text = form;
    for (int i = 0; i < arguments.size(); i++) {
      text = text.replace("{" + i + "}", arguments.get(i));
    }
    return text;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof EngineCall call && form.equals(call.form) && kind == call.kind;
  }

  @Override
  public int hashCode() {
    return form.hashCode();
  }

  @Override
  public String toString() {
    return form;
  }
}
