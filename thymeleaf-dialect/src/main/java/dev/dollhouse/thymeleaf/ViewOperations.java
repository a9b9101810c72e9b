package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Portable;
import dev.dollhouse.internal.read.Service;
import dev.dollhouse.internal.read.Source;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.IExpressionContext;
import org.thymeleaf.context.ILazyContextVariable;
import org.thymeleaf.standard.expression.IStandardVariableExpression;
import org.thymeleaf.standard.expression.SelectionVariableExpression;
import org.thymeleaf.standard.expression.StandardExpressionExecutionContext;
import org.thymeleaf.standard.expression.VariableExpression;
import org.thymeleaf.standard.serializer.StandardSerializers;

/** The {@link Operation}s that are specific to Thymeleaf. */
final class ViewOperations {
  private ViewOperations() {}

  /**
   * Evaluates an expression that was not taken apart. Its first arguments are the variables named.
   */
  record Expression(
      IStandardVariableExpression expression,
      StandardExpressionExecutionContext mode,
      List<String> names)
      implements Operation, Portable {
    private record Published(
        String text, boolean onSelection, PublishedMode mode, List<String> names) implements Form {
      @Override
      public Expression restore(Portable.Place place) throws ReflectiveOperationException {
        return new Expression(
            onSelection ? new SelectionVariableExpression(text) : new VariableExpression(text),
            mode.restore(),
            names);
      }
    }

    @Override
    public Form portable(Source source) {
      return new Published(
          expression.getExpression(),
          expression.getUseSelectionAsRoot(),
          PublishedMode.of(mode),
          names);
    }

    @Override
    public Kind kind() {
      return Kind.CODE;
    }

    @Override
    public boolean hasTarget() {
      return false;
    }

    @Override
    public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
      return BlockContext.of(source).context().evaluate(expression, mode, names, arguments);
    }

    @Override
    public String describe(List<String> arguments) {
      return expression.getExpression();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Expression whole && toString().equals(whole.toString());
    }

    @Override
    public int hashCode() {
      return expression.getExpression().hashCode();
    }

    @Override
    public String toString() {
      return (mode.getPerformTypeConversion() ? "{{" : "{") + expression.getExpression() + names;
    }
  }

  /**
   * Finds a Spring bean. Finding a scoped bean may create or load it, so that counts as running
   * code.
   */
  record Bean(String name, boolean isScoped, EngineCall lookup) implements Service {
    @Override
    public Kind kind() {
      return isScoped ? Kind.CODE : Kind.FIXED;
    }

    @Override
    public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
      return lookup.apply(source, arguments);
    }
  }

  /** Finds an expression object of the application's or of a library's dialect. */
  record CustomHelper(String name) implements Service {
    @Override
    public boolean isScoped() {
      return false;
    }

    @Override
    public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
      return BlockContext.of(source).context().getExpressionObjects().getObject(name.substring(1));
    }
  }

  /**
   * Finds an expression object of Thymeleaf's own, or makes Spring Security's for the current user.
   */
  record Helper(String name, Kind kind) implements Operation {
    @Override
    public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
      IExpressionContext context = BlockContext.of(source).view().raw;
      return kind == Kind.CODE
          ? context
              .getConfiguration()
              .getExpressionObjectFactory()
              .buildObject(BlockContext.of(source).context(), name)
          : context.getExpressionObjects().getObject(name);
    }

    @Override
    public String describe(List<String> arguments) {
      return '#' + name;
    }
  }

  /**
   * A method with a {@link Kind} that {@link Helpers} or {@link Accessors} has assigned, such as a
   * method of {@code #numbers}.
   */
  record Known(Operation method, Kind kind) implements Operation {
    @Override
    public @Nullable Object apply(Source source, @Nullable Object[] arguments) throws Exception {
      return method.apply(source, arguments);
    }

    @Override
    public String describe(List<String> arguments) {
      return method.describe(arguments);
    }
  }

  /**
   * Reads {@code map.key}.
   *
   * @param required whether a missing key is an error, as it is in SpEL
   */
  record MapValue(String key, boolean required) implements Operation {
    @Override
    public Kind kind() {
      return Kind.STATE;
    }

    @Override
    public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
      var map = (Map<?, ?>) requireNonNull(arguments[0]);
      Object value = map.get(key);
      if (value == null && required && !map.containsKey(key)) {
        throw new NoSuchElementException(key);
      }
      return value;
    }

    @Override
    public String describe(List<String> arguments) {
      return arguments.get(0) + '.' + key;
    }
  }

  /** Finds a message without filling in its parameters, which are keyed by themselves. */
  record Message(@Nullable Class<?> origin, String key) implements Operation {
    @Override
    public Kind kind() {
      return Kind.FIXED;
    }

    @Override
    public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
      BlockContext scope = BlockContext.of(source);
      Supplier<@Nullable String> message =
          () -> scope.messageContext().getMessage(origin, key, new Object[0], false);
      return scope.view().expressions().hasCustomMessages ? scope.entered(message) : message.get();
    }

    @Override
    public String describe(List<String> arguments) {
      return "#{" + key + "}";
    }
  }

  /** Operations on a single value. */
  enum OnValue implements Operation {
    /** Gets the value of a lazy variable that the block's {@code key} has loaded already. */
    LOAD(Kind.STATE),
    /** Writes the value as JavaScript, which calls its getters. */
    SERIALIZE(Kind.CODE);

    private final Kind kind;

    OnValue(Kind kind) {
      this.kind = kind;
    }

    @Override
    public Kind kind() {
      return kind;
    }

    @Override
    public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
      if (this == LOAD) {
        return ((ILazyContextVariable<?>) requireNonNull(arguments[0])).getValue();
      }
      var text = new StringWriter();
      StandardSerializers.getJavaScriptSerializer(
              BlockContext.of(source).view().raw.getConfiguration())
          .serializeValue(arguments[0], text);
      return text.toString();
    }

    @Override
    public String describe(List<String> arguments) {
      return arguments.get(0);
    }
  }
}
