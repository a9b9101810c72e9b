package dev.dollhouse.internal.key;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;

/**
 * Cleans up the spaces, case and accents of text that people type in tags, attributes and settings.
 * Entries and purges both use it, so that their tags match.
 */
public final class TextNormalizer {
  /** Spaces of every kind, with the byte order mark that editors leave at the start of a file. */
  public static final CharMatcher SPACE = CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'));

  private static final Splitter COMMAS = Splitter.on(',').trimResults(SPACE).omitEmptyStrings();

  private TextNormalizer() {}

  public static String trim(String text) {
    return SPACE.trimFrom(text);
  }

  /** Trims, and turns each run of spaces or line ends of any kind into one plain space. */
  public static String tidy(String text) {
    return SPACE.trimAndCollapseFrom(text, ' ');
  }

  /** Trims, and gives one form whatever the case, and however an accent was typed. */
  public static String fold(String text) {
    return Normalizer.normalize(trim(text).toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
  }

  /** Splits at commas, dropping spaces and empty items. */
  public static List<String> list(String text) {
    return COMMAS.splitToList(text);
  }
}
