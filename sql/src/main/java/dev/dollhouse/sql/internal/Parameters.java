package dev.dollhouse.sql.internal;

import dev.dollhouse.sql.internal.text.Bindings;
import java.lang.reflect.Array;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The parameters of a prepared statement. Only values that can become part of a tag are kept. */
final class Parameters {
  private static final int MAX_NUMBER = 1 << 16;
  private static final int MAX_TEXT = 1000;
  private static final int MAX_BYTES = 64;

  private @Nullable Object[] values = new Object[8];

  /** Records a call such as {@code setLong(1, 5)} that the driver has accepted. */
  void set(int number, @Nullable Object value) {
    if (number > 0 && number < MAX_NUMBER) {
      if (number >= values.length) {
        values = Arrays.copyOf(values, 2 * number);
      }
      values[number] = copyOf(value, true);
    }
  }

  /** Returns a copy of a value, or null if it cannot be part of a tag. */
  private static @Nullable Object copyOf(@Nullable Object value, boolean mayBeList) {
    if (value == null) {
      return Bindings.NULL;
    } else if (value instanceof String text) {
      return text.length() > MAX_TEXT ? null : text;
    } else if (value instanceof Number || value instanceof UUID) {
      return value;
    } else if (value instanceof byte[] bytes) {
      return bytes.length > MAX_BYTES ? null : bytes.clone();
    }
    return mayBeList && (value instanceof java.sql.Array || value.getClass().isArray())
        ? itemsOf(value)
        : null;
  }

  /** Reads the array of {@code id = ANY (?)}. */
  private static @Nullable List<Object> itemsOf(Object given) {
    try {
      Object array = given instanceof java.sql.Array ofDriver ? ofDriver.getArray() : given;
      List<Object> items = new ArrayList<>();
      for (int i = 0; i < Array.getLength(array); i++) {
        Object item = copyOf(Array.get(array, i), false);
        if (item == null || i >= Bindings.MAX_VALUES) {
          return null;
        }
        items.add(item);
      }
      return items;
    } catch (SQLException | RuntimeException e) {
      return null;
    }
  }

  @Nullable Object[] snapshot() {
    return values.clone();
  }
}
