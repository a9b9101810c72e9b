package dev.dollhouse.internal.key;

import java.util.List;
import java.util.stream.IntStream;

/** Names that match in any case. One that ends in {@code *} is a prefix. */
public final class Names {
  private static final int GROUPS = 64;

  /**
   * The patterns, grouped by their first two characters. That keeps the search quick, which a page
   * hit makes for every header and cookie.
   */
  private final List<List<String>> groups;

  private Names(List<String> patterns) {
    groups =
        IntStream.range(0, GROUPS)
            .mapToObj(group -> patterns.stream().filter(each -> groupOf(each) == group).toList())
            .toList();
  }

  /** Returns a set of patterns. Each must start with two characters other than {@code *}. */
  public static Names of(String... patterns) {
    return new Names(List.of(patterns));
  }

  private static int groupOf(String name) {
    return (31 * Character.toLowerCase(name.charAt(0)) + Character.toLowerCase(name.charAt(1)))
        % GROUPS;
  }

  public boolean has(String name) {
    return name.length() > 1 && matches(groups.get(groupOf(name)), name);
  }

  public static boolean matches(List<String> patterns, String name) {
    for (int i = 0; i < patterns.size(); i++) {
      String pattern = patterns.get(i);
      int last = pattern.length() - 1;
      if (pattern.charAt(last) == '*'
          ? name.regionMatches(true, 0, pattern, 0, last)
          : name.equalsIgnoreCase(pattern)) {
        return true;
      }
    }
    return false;
  }
}
