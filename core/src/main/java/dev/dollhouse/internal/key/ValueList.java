package dev.dollhouse.internal.key;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values of a {@link ValuesKey} that is being made. It is used again for the next key. */
final class ValueList {
  private static final int HASHED_CHARS = 12;

  private final Shapes shapes;
  private @Nullable Object[] values = new Object[12];
  private int size;

  /** How many values {@link #rewind} keeps, and their share of the hash. */
  private int prefix;

  private int prefixHash;
  private int marked;
  private int keptFrom;
  private int keptTo;
  private @Nullable ValuesKey lent;

  ValueList(Shapes shapes) {
    this.shapes = shapes;
  }

  void add(@Nullable Object value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, 2 * size);
    }
    values[size++] = value;
  }

  void clear() {
    size = 0;
    prefix = 0;
    prefixHash = 0;
  }

  void keepAsPrefix() {
    prefixHash = hash();
    prefix = size;
  }

  void rewind() {
    size = prefix;
  }

  Key toKey() {
    return size == 0 ? Key.EMPTY : new ValuesKey(shapes, Arrays.copyOf(values, size), size, hash());
  }

  /** Like {@link #toKey}, without a copy. The key is valid only until the list changes. */
  Key lend() {
    lent = lent != null ? lent : new ValuesKey(shapes, values, 0, 0);
    lent.become(values, size, hash());
    return lent;
  }

  boolean holds(Key key) {
    return key instanceof ValuesKey other
        ? other.holds(values, size)
        : size == 0 && key.weight() == 0;
  }

  /**
   * Notes where the values after the mark are, and tells whether the first of them is a constant.
   */
  boolean keepAfterFirst() {
    keptFrom = marked;
    keptTo = size;
    return marked < size && !(values[marked] instanceof Key);
  }

  /** Tells whether it ends where the kept values began. */
  boolean isAsKept() {
    return size == keptFrom;
  }

  /**
   * Adds a value, and restores the kept values that followed it. They are still in the array, since
   * {@link #rewind} only lowers the size.
   */
  void replaceFirst(@Nullable Object value) {
    values[size] = value;
    size = keptTo;
  }

  void copyMarkedTo(ValueList empty) {
    for (int i = 0; i < marked; i++) {
      empty.add(values[i]);
    }
    empty.mark();
  }

  void mark() {
    marked = size;
  }

  /**
   * Mixes the values up to the mark into a 64-bit hash. Unlike {@link #hash}, it reads the whole of
   * each text.
   */
  long mixInto(long start) {
    long hash = start;
    for (int i = 0; i < marked; i++) {
      hash = KeyBuilder.mix(hash, values[i]);
    }
    return hash;
  }

  private int hash() {
    int hash = prefixHash;
    for (int i = prefix; i < size; i++) {
      Object value = values[i];
      int own =
          value instanceof String text
              ? hashOf(text)
              : value instanceof Long number
                  ? number.hashCode()
                  : value == null ? 0 : value.hashCode();
      hash = (Integer.rotateLeft(hash, 5) ^ own) * 0x9E3779B9;
    }
    return hash;
  }

  /** Text is usually new for each request, so its hash is not cached. Long text is sampled. */
  private static int hashOf(String text) {
    int length = text.length();
    if (length <= HASHED_CHARS) {
      return text.hashCode();
    }
    int end = 31 * text.charAt(length - 2) + text.charAt(length - 1);
    return 29_791 * length + 961 * text.charAt(length >> 1) + end;
  }
}
