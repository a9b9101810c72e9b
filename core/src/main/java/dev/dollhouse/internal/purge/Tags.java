package dev.dollhouse.internal.purge;

import static com.google.common.base.Preconditions.checkArgument;

import dev.dollhouse.internal.key.TextNormalizer;

/** The spelling of tags and patterns: no case, no spaces at the ends, and a bounded length. */
public final class Tags {
  public static final int MAX_LENGTH = 1000;

  private Tags() {}

  /**
   * Returns the tag as it is kept.
   *
   * @throws IllegalArgumentException if it is blank or too long
   */
  public static String normalize(String tag) {
    String stripped = TextNormalizer.trim(tag);
    checkArgument(
        stripped.length() <= MAX_LENGTH,
        "A tag or pattern has %s characters, and the limit is %s. Use a shorter name.",
        stripped.length(),
        MAX_LENGTH);
    return spell(stripped);
  }

  /** As {@link #normalize}, for a caller that sees to the length itself. */
  public static String spell(String tag) {
    String folded = TextNormalizer.fold(tag);
    checkArgument(!folded.isEmpty(), "A tag or pattern is blank. Give a name such as \"catalog\".");
    return folded;
  }

  /** Returns {@code product/} for {@code product/42}, and nothing for a tag without a type. */
  static String typeOf(String tag) {
    return tag.substring(0, tag.indexOf('/') + 1);
  }

  /** Matches a whole tag against a pattern with {@code *} and {@code ?}, without recursion. */
  static boolean matches(CharSequence glob, String tag) {
    int g = 0;
    int t = 0;
    int star = -1;
    int resume = 0;
    while (t < tag.length()) {
      if (g < glob.length() && glob.charAt(g) == '*') {
        star = g++;
        resume = t;
      } else if (g < glob.length() && glob.charAt(g) == '?') {
        g++;
        t += Character.charCount(tag.codePointAt(t));
      } else if (g < glob.length() && glob.charAt(g) == tag.charAt(t)) {
        g++;
        t++;
      } else if (star >= 0) {
        g = star + 1;
        t = ++resume;
      } else {
        return false;
      }
    }
    while (g < glob.length() && glob.charAt(g) == '*') {
      g++;
    }
    return g == glob.length();
  }
}
