package dev.dollhouse.internal.read;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.key.Shapes;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compares two values, so that a key holds the result of the comparison instead of the values. So
 * {@code stock > 0} and {@code author == me} each make only a few entries, however many values
 * there are. One result decides all of {@code ==}, {@code <} and the other operators.
 */
public enum Comparison implements Operation {
  /**
   * Gives -1, 0 or 1. It gives 2 for values that {@code compareTo} ranks the same but that are not
   * equal.
   */
  ORDER,
  /** Gives what {@code equals} says, in both directions. */
  EQUALITY;

  private static final int SAME = 8;

  /**
   * Returns the comparison that decides an operator for values of these classes, or null if an
   * expression language might convert them first.
   */
  public static @Nullable Comparison of(Shapes shapes, Object left, Object right, boolean ordered) {
    if (isExact(left) && isExact(right)) {
      return ORDER;
    } else if (left.getClass() == right.getClass() && shapes.isScalar(left)) {
      // Thymeleaf's own operators read text as a number where they can.
      return left instanceof Comparable && !(left instanceof String) ? ORDER : null;
    } else if (ordered || shapes.isScalar(left) || shapes.isScalar(right)) {
      return null;
    }
    return EQUALITY;
  }

  private static boolean isExact(Object value) {
    return value instanceof Integer
        || value instanceof Long
        || value instanceof Short
        || value instanceof BigDecimal;
  }

  @Override
  public Kind kind() {
    return Kind.STATE;
  }

  @Override
  public boolean branches() {
    return true;
  }

  @Override
  public Object apply(Source source, @Nullable Object[] arguments) {
    Object left = requireNonNull(arguments[0]);
    Object right = requireNonNull(arguments[1]);
    if (this == EQUALITY) {
      return left == right ? SAME : equality(left, right);
    } else if (!isExact(left)) {
      // Two times in different zones, for example, can rank the same and still not be equal.
      int order = compare(left, right);
      return order == 0 && !left.equals(right) ? 2 : order;
    } else if (left instanceof BigDecimal || right instanceof BigDecimal) {
      return decimal(left).compareTo(decimal(right));
    }
    return Long.compare(((Number) left).longValue(), ((Number) right).longValue());
  }

  /**
   * Returns one bit each for {@code equals} in both directions, and one for {@code compareTo}
   * giving zero. Expression languages treat that as equality too.
   */
  private static int equality(Object left, Object right) {
    boolean level =
        left instanceof Comparable
            && left.getClass() == right.getClass()
            && compare(left, right) == 0;
    return (left.equals(right) ? 1 : 0) | (right.equals(left) ? 2 : 0) | (level ? 4 : 0);
  }

  @SuppressWarnings("unchecked") // Both are of one class.
  private static int compare(Object left, Object right) {
    return Integer.signum(((Comparable<Object>) left).compareTo(right));
  }

  private static BigDecimal decimal(Object number) {
    return number instanceof BigDecimal own
        ? own
        : BigDecimal.valueOf(((Number) number).longValue());
  }

  @Override
  public String describe(List<String> arguments) {
    return arguments.get(0) + " compared with " + arguments.get(1);
  }
}
