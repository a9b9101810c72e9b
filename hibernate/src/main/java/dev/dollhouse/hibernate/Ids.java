package dev.dollhouse.hibernate;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns the value of a key column into the id that the entity has in Java. */
final class Ids {
  private static final Set<Class<?>> WHOLE_NUMBERS =
      Set.of(Long.class, Integer.class, Short.class, Byte.class, BigInteger.class);

  private Ids() {}

  /** Returns a value that gives the same tag as the entity's id, or null if that is not certain. */
  static @Nullable Object of(Object value, @Nullable Class<?> idType) {
    try {
      if (idType == String.class) {
        return value instanceof String ? value : null;
      } else if (idType == UUID.class) {
        return uuidOf(value);
      } else if (idType != null && WHOLE_NUMBERS.contains(idType)) {
        return new BigDecimal(value.toString().strip()).longValueExact();
      }
      return null;
    } catch (IllegalArgumentException | ArithmeticException e) {
      return null;
    }
  }

  private static UUID uuidOf(Object value) {
    if (value instanceof byte[] bytes && bytes.length == 2 * Long.BYTES) {
      ByteBuffer buffer = ByteBuffer.wrap(bytes);
      return new UUID(buffer.getLong(), buffer.getLong());
    }
    return UUID.fromString(value.toString());
  }
}
