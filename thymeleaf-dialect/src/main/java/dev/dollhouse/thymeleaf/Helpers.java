package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.read.Operation.Kind;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the expression objects, such as {@code #numbers}, of Thymeleaf's own dialects.
 */
final class Helpers {
  /** The helpers whose results depend only on their arguments and the locale. */
  private static final Set<String> FORMATTERS =
      Set.of("numbers", "dates", "calendars", "temporals");

  /** The helpers that look into collections, and call no method of the items but {@code equals}. */
  private static final Set<String> CONTAINERS =
      Set.of("lists", "arrays", "sets", "maps", "aggregates", "bools", "objects");

  private static final Set<String> TEXTS = Set.of("strings", "uris");

  /**
   * The helpers that get all their data from the context, where {@link RecordingContext} records
   * it.
   */
  private static final Set<String> OF_CONTEXT =
      Set.of(
          "messages",
          "ids",
          "execInfo",
          "fields",
          "themes",
          "mvc",
          "requestdatavalues",
          "ctx",
          "root",
          "vars");

  private Helpers() {}

  /**
   * Tells whether a helper's methods are pure functions, so that a key can hold their arguments
   * instead of their results.
   */
  static boolean isFunctional(String helper) {
    return FORMATTERS.contains(helper) || CONTAINERS.contains(helper) || TEXTS.contains(helper);
  }

  static boolean usesLocale(String helper, @Nullable String method) {
    return FORMATTERS.contains(helper)
        ? !"sequence".equals(method)
        : helper.equals("strings") && (method == null || method.contains("Case"));
  }

  static boolean isOfContext(String helper) {
    return OF_CONTEXT.contains(helper);
  }

  static boolean isOfSecurity(String helper) {
    return helper.equals("authentication") || helper.equals("authorization");
  }

  /**
   * Returns the kind of read that a helper's method is, or null if the helper is not functional.
   */
  static @Nullable Kind kindOf(String helper, String method, boolean takesOnlyScalars) {
    if (!isFunctional(helper)) {
      return null;
    } else if (method.startsWith("createNow") || method.startsWith("createToday")) {
      return Kind.CLOCK;
    }
    boolean pure = takesOnlyScalars || (CONTAINERS.contains(helper) && !method.equals("sort"));
    return pure && !method.startsWith("random") ? Kind.FUNCTION : Kind.CODE;
  }
}
