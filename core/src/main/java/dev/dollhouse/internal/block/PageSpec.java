package dev.dollhouse.internal.block;

import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A rule for guest pages, already checked.
 *
 * @param parameters the query parameters that it allows, or null for all
 * @param usesCdn whether its pages are for a CDN too
 */
public record PageSpec(
    String pattern,
    Policy policy,
    Predicate<RequestState> condition,
    @Nullable Set<String> parameters,
    Set<Integer> statuses,
    boolean ignoresNoCache,
    boolean needsStatedLifetime,
    boolean usesCdn) {
  /**
   * Returns how well a path matches, by the Servlet rules: higher is better, and zero is not at
   * all.
   */
  public int match(String path) {
    if (pattern.startsWith("*")) {
      return path.endsWith(pattern.substring(1)) ? 1 : 0;
    } else if (!pattern.endsWith("*")) {
      return path.equals(pattern) ? Integer.MAX_VALUE : 0;
    }
    int folder = pattern.length() - 2;
    return path.regionMatches(0, pattern, 0, folder)
            && (path.length() == folder || path.charAt(folder) == '/')
        ? pattern.length()
        : 0;
  }
}
