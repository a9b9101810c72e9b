package dev.dollhouse.internal.block;

import static com.google.common.base.Preconditions.checkArgument;

import dev.dollhouse.internal.key.TextNormalizer;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads durations as people write them. */
public final class Durations {
  public static final Duration MAX = Duration.ofDays(30);

  private static final Pattern TERM =
      Pattern.compile("\\G(\\d{1,12}(?:\\.\\d{1,6})?) ?([a-z]+)[ ,]*(?:and )?");

  private Durations() {}

  /**
   * Reads a {@link Duration}, or text such as {@code 90s}, {@code 1h30m}, {@code PT1H} or {@code 1
   * hour}.
   *
   * @param what names the value in an error
   * @throws IllegalArgumentException unless it is from one millisecond to 30 days
   */
  public static Duration of(String what, @Nullable Object value) {
    Duration duration = value instanceof Duration given ? given : parse(what, value);
    checkArgument(
        duration.compareTo(Duration.ofMillis(1)) >= 0,
        "%s=\"%s\" is not more than zero. Give a time such as 30s.",
        what,
        value);
    checkArgument(
        duration.compareTo(MAX) <= 0,
        "%s=\"%s\" is over the limit of 30 days. Everything must expire: give 30d or less.",
        what,
        value);
    return duration;
  }

  private static Duration parse(String what, @Nullable Object value) {
    String text = TextNormalizer.tidy(String.valueOf(value)).toLowerCase(Locale.ROOT);
    checkArgument(
        !text.matches("\\d+"),
        "%s=\"%s\" has no unit. Write %ss, %sm or %sh.",
        what,
        text,
        text,
        text,
        text);
    Duration duration =
        text.startsWith("-") ? Duration.ZERO : text.startsWith("p") ? iso(text) : sum(text);
    checkArgument(
        duration != null,
        "%s=\"%s\" is not a duration. Write one such as 90s, 5m, 1h30m or 7d.",
        what,
        value);
    return duration;
  }

  private static @Nullable Duration iso(String text) {
    try {
      return Duration.parse(text);
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  private static @Nullable Duration sum(String text) {
    Matcher term = TERM.matcher(text);
    double millis = 0;
    int end = 0;
    while (term.find()) {
      ChronoUnit unit = unit(term.group(2));
      if (unit == null) {
        return null;
      }
      millis += Double.parseDouble(term.group(1)) * (double) unit.getDuration().toMillis();
      end = term.end();
    }
    return end > 0 && end == text.length() ? Duration.ofMillis(Math.round(millis)) : null;
  }

  private static @Nullable ChronoUnit unit(String name) {
    return switch (name) {
      case "ms", "milli", "millis", "millisecond", "milliseconds" -> ChronoUnit.MILLIS;
      case "s", "sec", "secs", "second", "seconds" -> ChronoUnit.SECONDS;
      case "m", "min", "mins", "minute", "minutes" -> ChronoUnit.MINUTES;
      case "h", "hr", "hrs", "hour", "hours" -> ChronoUnit.HOURS;
      case "d", "day", "days" -> ChronoUnit.DAYS;
      case "w", "week", "weeks" -> ChronoUnit.WEEKS;
      default -> null;
    };
  }
}
