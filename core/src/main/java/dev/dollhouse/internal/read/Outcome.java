package dev.dollhouse.internal.read;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The aspect of a read's result that decides which reads come next: that it was null, was {@code
 * true}, had three items, or was of a certain class. A replay follows a path only while its results
 * have the path's outcomes.
 *
 * @param expected the value or the class; for {@code SAME}, how many steps back that object was
 */
public record Outcome(Kind kind, @Nullable Object expected) {
  /** For a result that decides nothing, or whose whole value is keyed. */
  public static final Outcome ANY = new Outcome(Kind.ANY, null);

  /** What is compared. */
  public enum Kind {
    ANY,
    /** Null, a boolean, a size or the like. */
    VALUE,
    CLASS,
    /** The class of a Hibernate proxy or collection that is loaded. */
    LOADED,
    /** The class of a Hibernate proxy or collection that is not loaded. */
    UNLOADED,
    /** It is the very object that an earlier read gave. */
    SAME
  }

  private static final Pattern GENERATED = Pattern.compile("(\\$HibernateProxy|\\$\\$|/0x).*");

  /** Tests the result that is about to be added to a trace. */
  boolean matches(@Nullable Object result, Trace trace, Predicate<Object> unloaded) {
    if (kind == Kind.CLASS) {
      return result != null && result.getClass() == expected;
    } else if (kind == Kind.VALUE) {
      return expected == result || (expected != null && expected.equals(result));
    }
    return switch (kind) {
      case SAME -> result == trace.result(trace.size() - (Integer) requireNonNull(expected));
      case LOADED, UNLOADED ->
          result != null
              && result.getClass() == expected
              && unloaded.test(result) == (kind == Kind.UNLOADED);
      default -> true;
    };
  }

  /**
   * Returns a text that is the same on every node. It leaves out the generated part of a proxy's
   * class name, which is not.
   */
  @Override
  public String toString() {
    if (!(expected instanceof Class<?> type)) {
      return kind + " " + expected;
    }
    return kind
        + " "
        + (Proxy.isProxyClass(type)
            ? Arrays.toString(type.getInterfaces())
            : GENERATED.matcher(type.getName()).replaceFirst(""));
  }
}
