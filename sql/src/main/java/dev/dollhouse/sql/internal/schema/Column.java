package dev.dollhouse.sql.internal.schema;

import dev.dollhouse.sql.internal.text.Bindings;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param tag its name as a part of a tag
 * @param size the most characters or bytes that it holds
 * @param keepsNull whether it stores a NULL as it is, rather than refusing or replacing it
 * @param hasDefault whether an insert that leaves it out may give it a value
 * @param isGenerated whether it is computed from the other columns
 */
public record Column(
    String name,
    String tag,
    KeyType type,
    int size,
    boolean keepsNull,
    boolean hasDefault,
    boolean isAutoIncrement,
    boolean isGenerated) {

  private static final Pattern BROAD =
      Pattern.compile(
          ".*(status|state|type|kind|deleted|enabled|active|published|tenant(_?id)?|lang|language|locale)");

  /** Guesses from its name whether a large part of a table's rows share each of its values. */
  public boolean isBroad() {
    return BROAD.matcher(name).matches();
  }

  /** Merges the same column of two same-named tables, keeping only what holds for both. */
  Column merge(Column other) {
    return new Column(
        name,
        tag,
        type == other.type ? type : KeyType.NONE,
        Math.min(size, other.size),
        keepsNull && other.keepsNull,
        hasDefault || other.hasDefault,
        isAutoIncrement || other.isAutoIncrement,
        isGenerated || other.isGenerated);
  }

  Column withoutKeys() {
    return new Column(
        name, tag, KeyType.NONE, size, keepsNull, hasDefault, isAutoIncrement, isGenerated);
  }

  /**
   * Returns the keys of the values that the column is compared with, or null if any value has no
   * key. NULL is skipped, since it equals nothing.
   */
  public @Nullable Set<String> keysOf(@Nullable Collection<Object> values) {
    if (values == null) {
      return null;
    }
    Set<String> keys = new LinkedHashSet<>();
    for (Object value : values) {
      if (value != Bindings.NULL) {
        String key = type.keyOf(value);
        if (key == null) {
          return null;
        }
        keys.add(key);
      }
    }
    return keys;
  }

  /**
   * Tells whether the database stores a value unchanged. MySQL may truncate it, or replace a zero
   * with the next auto-increment number.
   */
  public boolean stores(Object value) {
    if (value == Bindings.NULL) {
      return keepsNull;
    }
    int length =
        value instanceof String text
            ? text.length()
            : value instanceof byte[] bytes ? bytes.length : 0;
    return length <= size && !(isAutoIncrement && "0".equals(type.keyOf(value)));
  }
}
