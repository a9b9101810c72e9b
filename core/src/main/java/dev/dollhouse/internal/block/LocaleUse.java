package dev.dollhouse.internal.block;

import com.google.common.base.Ascii;
import dev.dollhouse.internal.key.BoundedMap;
import java.text.NumberFormat;
import java.util.Calendar;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Something that a guest page's view does with the locale, such as looking up a message or
 * formatting a number. Two locales share one copy of the page if each of its uses gives the same
 * result for both.
 *
 * <p>Equal uses must do the same, and {@code toString} must tell uses apart in the same way on
 * every node.
 */
public interface LocaleUse {
  String resultFor(Locale locale);

  /** Names this use in the report and in warnings. */
  String label();

  /** The uses other than looking up a message. */
  @SuppressWarnings("ImmutableEnumChecker")
  enum Format implements LocaleUse {
    /** Anything at all, so that no two locales share. */
    ANY(Locale::toString),
    /** Numbers without separators, and dates without names. */
    DIGITS(
        locale ->
            NumberFormat.getInstance(locale).format(-1)
                + Calendar.getInstance(locale).getCalendarType()),
    NUMBERS(locale -> NumberFormat.getInstance(locale).format(-1_234_567.5)),
    /** Upper and lower case, which three languages have rules of their own for. */
    CASE(
        locale ->
            Set.of("az", "lt", "tr").contains(locale.getLanguage()) ? locale.getLanguage() : ""),
    NONE(locale -> "");

    private static final Pattern NUMERIC_DATE =
        Pattern.compile("(?!.*MMM)[yMdHhmsS[^A-Za-z'$#{<]]+");

    /** Visitors choose their locales, so there can be any number. */
    private final BoundedMap<Locale, String> results = new BoundedMap<>(500);

    private final Function<Locale, String> sample;

    Format(Function<Locale, String> sample) {
      this.sample = sample;
    }

    /** Returns the use of formatting a date with a pattern, such as {@code yyyy-MM-dd}. */
    public static Format ofDatePattern(String pattern) {
      return NUMERIC_DATE.matcher(pattern).matches() ? DIGITS : ANY;
    }

    @Override
    public String label() {
      return this == ANY
          ? "locale"
          : this == NONE ? "Content-Language" : "locale's " + Ascii.toLowerCase(name());
    }

    @Override
    public String resultFor(Locale locale) {
      return results.get(locale, sample);
    }
  }
}
