package dev.dollhouse.internal.purge;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import dev.dollhouse.internal.key.TextNormalizer;
import java.util.List;

/**
 * The spelling of tags and patterns: no case, no spaces at the ends, and a bounded length.
 *
 * <p>An author's tag holds no comma. In the cache's own tags, commas add <em>parts</em> to a
 * <em>subject</em>, as columns to a row in {@code sql:post/-id=5,title,body}. Two tags match if
 * they have one subject and share a part. A tag without parts stands for all of them.
 */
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
  public static String typeOf(String tag) {
    return tag.substring(0, tag.indexOf('/') + 1);
  }

  /** Returns a tag for some parts of a subject, or for all of it if they are too many to list. */
  public static String withParts(String subject, String parts) {
    return parts.isEmpty() || subject.length() + parts.length() >= MAX_LENGTH
        ? subject
        : subject + ',' + parts;
  }

  public static String subjectOf(String tag) {
    int comma = tag.indexOf(',');
    return comma < 0 ? tag : tag.substring(0, comma);
  }

  /** Returns none for a tag that stands for its whole subject. */
  public static List<String> partsOf(String tag) {
    int comma = tag.indexOf(',');
    return comma < 0 ? List.of() : Splitter.on(',').splitToList(tag.substring(comma + 1));
  }

  /** Tells whether a tag lists a part, or stands for all parts. */
  static boolean covers(String tag, String part) {
    int start = tag.indexOf(',') + 1;
    if (start == 0) {
      return true;
    }
    for (; start > 0; start = tag.indexOf(',', start) + 1) {
      int end = start + part.length();
      if (tag.startsWith(part, start) && (end == tag.length() || tag.charAt(end) == ',')) {
        return true;
      }
    }
    return false;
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
