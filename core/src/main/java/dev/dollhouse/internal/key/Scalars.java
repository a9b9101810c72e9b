package dev.dollhouse.internal.key;

import com.google.common.hash.Hashing;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.net.URL;
import java.nio.charset.Charset;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Calendar;
import java.util.Currency;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TimeZone;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Encodes the JDK's value types, whose whole state is known. */
final class Scalars {
  /**
   * The types that are keyed by {@code toString}, since their text differs whenever their values
   * do.
   */
  private static final Set<Class<?>> SPELLED =
      Set.of(
          Byte.class,
          Short.class,
          Character.class,
          Float.class,
          BigDecimal.class,
          BigInteger.class,
          StringBuilder.class,
          StringBuffer.class,
          Currency.class,
          URI.class,
          URL.class,
          OptionalInt.class,
          OptionalLong.class,
          OptionalDouble.class,
          Class.class);

  private Scalars() {}

  /** Returns the encoder for a type, or null if it is not a scalar. */
  @SuppressWarnings("JavaUtilDate")
  static @Nullable BiConsumer<Object, KeyBuffer> encoder(Class<?> type) {
    if (type == String.class
        || type == Long.class
        || type == Integer.class
        || type == Boolean.class) {
      // KeyWriter has shorter forms for these.
      return (value, out) -> out.putText(value.toString());
    } else if (Enum.class.isAssignableFrom(type)) {
      return (value, out) -> out.putText(((Enum<?>) value).name());
    } else if (type == Double.class) {
      return (value, out) -> out.putWord(Double.doubleToLongBits((Double) value));
    } else if (type == byte[].class) {
      return (value, out) -> out.putText(Hashing.sha256().hashBytes((byte[]) value).toString());
    } else if (type == UUID.class) {
      return (value, out) -> {
        out.putWord(((UUID) value).getMostSignificantBits());
        out.putWord(((UUID) value).getLeastSignificantBits());
      };
    } else if (type == Locale.class) {
      return (value, out) -> out.putText(((Locale) value).toLanguageTag() + ' ' + value);
    } else if (type == Instant.class) {
      return (value, out) -> {
        var instant = (Instant) value;
        out.putLong(instant.getEpochSecond());
        out.putLong(instant.getNano());
      };
    } else if (type == LocalDate.class) {
      return (value, out) -> out.putLong(((LocalDate) value).toEpochDay());
    } else if (type == LocalDateTime.class) {
      return (value, out) -> {
        out.putLong(((LocalDateTime) value).toLocalDate().toEpochDay());
        out.putLong(((LocalDateTime) value).toLocalTime().toNanoOfDay());
      };
    } else if (Date.class.isAssignableFrom(type) && Shapes.isJdk(type)) {
      return (value, out) -> {
        out.putLong(((Date) value).getTime());
        out.putLong(value instanceof Timestamp precise ? precise.getNanos() : 0);
      };
    } else if (type == GregorianCalendar.class) {
      return (value, out) -> {
        out.putLong(((Calendar) value).getTimeInMillis());
        out.putText(((Calendar) value).getTimeZone().getID());
      };
    } else if (TimeZone.class.isAssignableFrom(type)) {
      return (value, out) -> {
        out.putText(((TimeZone) value).getID());
        out.putLong(((TimeZone) value).getRawOffset());
      };
    } else if (SPELLED.contains(type) || isTime(type) || Charset.class.isAssignableFrom(type)) {
      return (value, out) -> out.putText(value.toString());
    }
    return null;
  }

  /** Tells whether a scalar never changes, and {@code equals} tells all its values apart. */
  static boolean isConstant(Class<?> type) {
    return type != byte[].class
        && type != URI.class
        && type != URL.class
        && Stream.of(Date.class, Calendar.class, TimeZone.class, Appendable.class)
            .noneMatch(mutable -> mutable.isAssignableFrom(type));
  }

  private static boolean isTime(Class<?> type) {
    return type.getPackageName().equals("java.time")
        && (TemporalAccessor.class.isAssignableFrom(type)
            || TemporalAmount.class.isAssignableFrom(type)
            || ZoneId.class.isAssignableFrom(type));
  }
}
