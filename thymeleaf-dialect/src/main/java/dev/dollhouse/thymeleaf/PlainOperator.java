package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.key.Shapes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Fast paths for the common cases of indexing and arithmetic, where SpEL and OGNL agree with Java.
 * Evaluating one of these in either language takes longer than a hit takes for all of a card's
 * getters.
 */
enum PlainOperator {
  INDEX,
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER;

  private static final Map<String, PlainOperator> BY_FORM =
      Map.of(
          "{0}[{1}]", INDEX,
          "{0} + {1}", ADD,
          "{0} - {1}", SUBTRACT,
          "{0} * {1}", MULTIPLY,
          "{0} / {1}", DIVIDE,
          "{0} % {1}", REMAINDER);

  /** Returns the operator for the form of an {@link EngineCall}, or null if it has no fast path. */
  static @Nullable PlainOperator of(String form) {
    return BY_FORM.get(form);
  }

  /** Returns the result, or null if the template engine has to be asked. */
  @Nullable Object apply(@Nullable Object left, @Nullable Object right) {
    if (this == INDEX) {
      return item(left, right);
    }
    if (!(left instanceof Number first
        && isWhole(first)
        && right instanceof Number second
        && isWhole(second))) {
      return null;
    }
    long one = first.longValue();
    long other = second.longValue();
    if (other == 0 && (this == DIVIDE || this == REMAINDER)) {
      return null;
    }
    long result =
        switch (this) {
          case ADD -> one + other;
          case SUBTRACT -> one - other;
          case MULTIPLY -> one * other;
          case DIVIDE -> one / other;
          default -> one % other;
        };
    if (left instanceof Integer && right instanceof Integer) {
      return (int) result;
    }
    return result;
  }

  private static boolean isWhole(Number value) {
    return value instanceof Integer || value instanceof Long;
  }

  private static @Nullable Object item(@Nullable Object container, @Nullable Object key) {
    // A null result falls back to the engine, and the application's own list or map might notice
    // being asked twice.
    if (container == null || !Shapes.isJdk(container.getClass())) {
      return null;
    } else if (container instanceof List<?> list && key instanceof Integer index) {
      return index >= 0 && index < list.size() ? list.get(index) : null;
    }
    boolean isSpecial = key instanceof String name && Accessors.isOfMap(name);
    return container instanceof HashMap<?, ?> map && !isSpecial ? map.get(key) : null;
  }
}
