package dev.dollhouse.sql.internal.text;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values that one run of a statement has.
 *
 * @param parameters by their number, with null for one that is not known
 */
@SuppressWarnings("ArrayRecordComponent")
public record Bindings(List<List<Operand>> slots, @Nullable Object[] parameters) {
  /** Stands for SQL's NULL among values. */
  public static final Object NULL = new Object();

  /** A slot that holds the keyword NULL. */
  public static final int NULL_SLOT = -1;

  /** Past this many values, a list counts as unknown. */
  public static final int MAX_VALUES = 1000;

  /**
   * Returns the values in some slots, with an array's items in its place, or null if one is
   * unknown.
   */
  public @Nullable List<Object> valuesOf(@Nullable List<Integer> wanted) {
    if (wanted == null) {
      return null;
    }
    List<Object> values = new ArrayList<>(1);
    for (int slot : wanted) {
      if (slot == NULL_SLOT) {
        values.add(NULL);
        continue;
      }
      for (Operand operand : slots.get(slot)) {
        int number = operand.parameter();
        Object value =
            number == 0
                ? operand.literal()
                : number < parameters.length ? parameters[number] : null;
        if (value == null) {
          return null;
        } else if (value instanceof List<?> items) {
          values.addAll(items);
        } else {
          values.add(value);
        }
      }
    }
    return values.size() > MAX_VALUES ? null : values;
  }
}
