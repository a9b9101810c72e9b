package dev.dollhouse.store;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The values that an entry can hold as they are, in any store. */
public final class PlainValues {
  private static final Set<Class<?>> TYPES =
      Set.of(
          String.class,
          Boolean.class,
          Character.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          BigInteger.class,
          BigDecimal.class,
          UUID.class,
          Locale.class,
          Instant.class,
          LocalDate.class,
          LocalTime.class,
          LocalDateTime.class,
          OffsetDateTime.class,
          ZonedDateTime.class,
          Duration.class);

  private PlainValues() {}

  public static boolean isPlain(@Nullable Object value) {
    return value == null || TYPES.contains(value.getClass());
  }

  /**
   * Returns a hole's argument, or throws {@link IllegalArgumentException} with the cause and the
   * fix.
   */
  public static @Nullable Object argument(String name, @Nullable Object value) {
    if (value != null && !isPlain(value)) {
      throw new IllegalArgumentException(
          "the hole's argument `"
              + name
              + "` is a "
              + value.getClass().getName()
              + ", and an entry can only keep text, numbers, booleans, UUIDs and java.time values. Pass an id or a name instead.");
    }
    return value;
  }

  static int weight(@Nullable Object value) {
    return 80 + (value instanceof String text ? 2 * text.length() : 0);
  }
}
