package dev.dollhouse.internal.web;

import com.google.common.base.Ascii;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes the dates of RFC 9110, 5.6.7. */
final class HttpDates {
  private static final DateTimeFormatter PREFERRED =
      DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
          .withZone(ZoneOffset.UTC);

  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");

  private static final String TIME = "(?<hour>\\d\\d):(?<minute>\\d\\d):(?<second>[0-5]\\d|60)";

  /**
   * The three formats. The first also accepts a day of one digit, which Java's own formatter for
   * RFC 1123 writes.
   */
  private static final List<Pattern> FORMS =
      Stream.of(
              "[a-z]{3}, (?<day>\\d\\d?) (?<month>[a-z]{3}) (?<year>\\d{4}) " + TIME + " gmt",
              "[a-z]{3,6}day, (?<day>\\d\\d)-(?<month>[a-z]{3})-(?<year>\\d\\d) " + TIME + " gmt",
              "[a-z]{3} (?<month>[a-z]{3})  ?(?<day>\\d\\d?) " + TIME + " (?<year>\\d{4})")
          .map(Pattern::compile)
          .toList();

  private HttpDates() {}

  static String format(long millis) {
    return PREFERRED.format(Instant.ofEpochMilli(millis));
  }

  /**
   * Parses a date in one of the three formats, ignoring case. Returns null for any other text.
   *
   * @param now decides the century of a two-digit year
   */
  static @Nullable Instant parse(@Nullable String text, Instant now) {
    String lower = text == null ? "" : Ascii.toLowerCase(text.strip());
    for (Pattern form : FORMS) {
      Matcher date = form.matcher(lower);
      if (date.matches()) {
        return instantOf(date, now);
      }
    }
    return null;
  }

  private static @Nullable Instant instantOf(Matcher date, Instant now) {
    int year = Integer.parseInt(date.group("year"));
    if (date.group("year").length() == 2) {
      int latest = now.atOffset(ZoneOffset.UTC).getYear() + 50;
      year = latest - Math.floorMod(latest - year, 100);
    }
    try {
      return LocalDateTime.of(
              year,
              MONTHS.indexOf(date.group("month")) + 1,
              Integer.parseInt(date.group("day")),
              Integer.parseInt(date.group("hour")),
              Integer.parseInt(date.group("minute")))
          .toInstant(ZoneOffset.UTC)
          .plusSeconds(Long.parseLong(date.group("second")));
    } catch (DateTimeException e) {
      return null;
    }
  }
}
