package dev.dollhouse.internal.store;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.io.ByteArrayDataOutput;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The values that an entry can hold as they are, in any store. */
public final class PlainValues {
  /**
   * How to parse each type from its text. Stored entries name a type by its index here, so a new
   * type goes last.
   */
  private static final ImmutableMap<Class<?>, Function<String, Object>> PARSERS =
      ImmutableMap.<Class<?>, Function<String, Object>>builder()
          .put(String.class, text -> text)
          .put(Boolean.class, Boolean::valueOf)
          .put(Character.class, text -> text.charAt(0))
          .put(Byte.class, Byte::valueOf)
          .put(Short.class, Short::valueOf)
          .put(Integer.class, Integer::valueOf)
          .put(Long.class, Long::valueOf)
          .put(Float.class, Float::valueOf)
          .put(Double.class, Double::valueOf)
          .put(BigInteger.class, BigInteger::new)
          .put(BigDecimal.class, BigDecimal::new)
          .put(UUID.class, UUID::fromString)
          .put(Locale.class, Locale::forLanguageTag)
          .put(Instant.class, Instant::parse)
          .put(LocalDate.class, LocalDate::parse)
          .put(LocalTime.class, LocalTime::parse)
          .put(LocalDateTime.class, LocalDateTime::parse)
          .put(OffsetDateTime.class, OffsetDateTime::parse)
          .put(ZonedDateTime.class, ZonedDateTime::parse)
          .put(Duration.class, Duration::parse)
          .buildOrThrow();

  private static final ImmutableList<Class<?>> TYPES = PARSERS.keySet().asList();

  private PlainValues() {}

  public static boolean isPlain(@Nullable Object value) {
    return value == null || PARSERS.containsKey(value.getClass());
  }

  /**
   * Checks that an entry can hold a hole's argument, and returns the argument.
   *
   * @throws IllegalArgumentException with the cause and the fix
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

  static void put(ByteArrayDataOutput out, @Nullable Object value) {
    out.writeByte(value == null ? -1 : TYPES.indexOf(value.getClass()));
    if (value != null) {
      WireFormat.putText(
          out, value instanceof Locale locale ? locale.toLanguageTag() : value.toString());
    }
  }

  static @Nullable Object read(ByteBuffer in) {
    byte type = in.get();
    return type == -1 ? null : PARSERS.values().asList().get(type).apply(WireFormat.text(in));
  }
}
