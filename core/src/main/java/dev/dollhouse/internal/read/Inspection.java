package dev.dollhouse.internal.read;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.key.Sequences;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The operations that every template engine applies to values, whatever its expression language:
 * looping, counting, printing and testing.
 */
public enum Inspection implements Operation {
  /** Lists the items of a collection, map or array. */
  ITEMS(Kind.STATE),
  /** Lists the items of a stream, an iterator or the application's own {@code Iterable}. */
  ITERATE(Kind.CODE),
  /** Counts the items that were listed. */
  SIZE(Kind.STATE),
  /** Calls {@code toString}. */
  TEXT(Kind.CODE),
  /**
   * Reduces a scalar to the little that decides whether an expression language calls it true, false
   * or empty. For example, every long text gives the same result.
   */
  TRUTH(Kind.FUNCTION);

  private static final int LONGEST_WORD = 5;
  private static final Set<String> WORDS =
      Set.of("", "true", "false", "on", "off", "yes", "no", "0", "1");

  private final Kind kind;

  Inspection(Kind kind) {
    this.kind = kind;
  }

  @Override
  public Kind kind() {
    return kind;
  }

  @Override
  public boolean branches() {
    return this == SIZE || this == TRUTH;
  }

  @Override
  public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
    Object value = arguments[0];
    return switch (this) {
      case ITEMS, ITERATE -> Sequences.itemsOf(value);
      case SIZE -> ((List<?>) requireNonNull(value)).size();
      case TEXT -> requireNonNull(value).toString();
      case TRUTH -> truthOf(value);
    };
  }

  private static Object truthOf(@Nullable Object value) {
    if (value instanceof String text) {
      String word = text.strip();
      return word.length() > LONGEST_WORD || !WORDS.contains(word.toLowerCase(Locale.ROOT))
          ? "text"
          : text;
    } else if (value instanceof BigDecimal number) {
      // Thymeleaf and OGNL differ on whether 0.0 is zero.
      return number.signum() != 0 ? "number" : number.toString();
    } else if (value instanceof Number number) {
      return number.doubleValue() != 0 ? "number" : "0";
    }
    return value instanceof Character ? value : "object";
  }

  @Override
  public String describe(List<String> arguments) {
    return switch (this) {
      case SIZE -> "the size of " + arguments.get(0);
      case TRUTH -> "the truth of " + arguments.get(0);
      default -> arguments.get(0);
    };
  }
}
