package dev.dollhouse.internal.purge;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import dev.dollhouse.internal.key.TextNormalizer;
import java.util.List;

/**
 * Normalizes and matches tags and patterns. Case and surrounding spaces do not count, and the
 * length is bounded.
 *
 * <p>A tag that an author writes has no comma. In the cache's own tags, commas separate a
 * <em>subject</em> from its <em>parts</em>. In {@code sql:post/-id=5,title,body}, the subject is a
 * row and the parts are two of its columns. Two tags match if they have the same subject and share
 * a part. A tag without parts stands for all parts.
 */
public final class Tags {
  public static final int MAX_LENGTH = 1000;

  private Tags() {}

  /**
   * Returns the tag in its stored form.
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

  /** Like {@link #normalize}, for a caller that limits the length itself. */
  public static String spell(String tag) {
    String folded = TextNormalizer.fold(tag);
    checkArgument(!folded.isEmpty(), "A tag or pattern is blank. Give a name such as \"catalog\".");
    return folded;
  }

  /**
   * Returns {@code product/} for {@code product/42}, and an empty string for a tag without a type.
   */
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

  /** Returns a tag's parts. The list is empty for a tag that stands for its whole subject. */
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
