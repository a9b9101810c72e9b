package dev.dollhouse.demo.admin;

import static java.time.ZoneOffset.UTC;
import static java.time.temporal.ChronoUnit.SECONDS;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** The number of a product, and the time in UTC at which it is to appear. */
public record LaunchForm(String product, String at) {
  static LaunchForm inAMinute() {
    return new LaunchForm(
        "1", LocalDateTime.now(UTC).plusMinutes(1).truncatedTo(SECONDS).toString());
  }

  /** Empty unless it is a time within a year of now. */
  Optional<Instant> time() {
    LocalDateTime now = LocalDateTime.now(UTC);
    try {
      return Optional.of(LocalDateTime.parse(at))
          .filter(time -> time.isAfter(now.minusYears(1)) && time.isBefore(now.plusYears(1)))
          .map(time -> time.truncatedTo(SECONDS).toInstant(UTC));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
