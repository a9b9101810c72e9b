package dev.dollhouse.internal.key;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A key that holds its values as they are, which is over twice as quick to make as encoding them.
 * Each value is a {@linkplain Shapes#isConstant constant} or an {@link EncodedKey}.
 */
final class ValuesKey implements Key, Comparable<ValuesKey> {
  private final Shapes shapes;
  private @Nullable Object[] values;
  private int size;
  private int hash;

  /** Zero until it is first needed. A race only computes it twice. */
  private volatile long fullHash;

  ValuesKey(Shapes shapes, @Nullable Object[] values, int size, int hash) {
    this.shapes = shapes;
    this.values = values;
    this.size = size;
    this.hash = hash;
  }

  /**
   * Changes this key's content. Only {@link ValueList#lend} may call it, since no store keeps that
   * key.
   */
  void become(@Nullable Object[] newValues, int newSize, int newHash) {
    values = newValues;
    size = newSize;
    hash = newHash;
    if (fullHash != 0) {
      fullHash = 0;
    }
  }

  boolean holds(@Nullable Object[] others, int count) {
    if (count != size) {
      return false;
    }
    for (int i = 0; i < count; i++) {
      Object value = values[i];
      Object other = others[i];
      // Text is by far the most common, and a call on a known class is inlined.
      if (value != other
          && !(value instanceof String text
              ? text.equals(other)
              : value != null && value.equals(other))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ValuesKey key && hash == key.hash && holds(key.values, key.size);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public long fullHash() {
    long full = fullHash;
    if (full != 0) {
      return full;
    }
    for (int i = 0; i < size; i++) {
      full =
          values[i] instanceof Key key
              ? KeyBuilder.mix(full, key.fullHash())
              : KeyBuilder.mix(full, values[i]);
    }
    fullHash = full;
    return full;
  }

  /** Lets hash maps fall back to a tree when many keys have one hash. */
  @Override
  public int compareTo(ValuesKey other) {
    return Arrays.compare(values, 0, size, other.values, 0, other.size, ValuesKey::compare);
  }

  @SuppressWarnings("unchecked") // Both are of one class.
  private static int compare(@Nullable Object one, @Nullable Object other) {
    if (one == null || other == null) {
      return Boolean.compare(one != null, other != null);
    } else if (one.getClass() != other.getClass()) {
      return one.getClass().getName().compareTo(other.getClass().getName());
    }
    return one instanceof Comparable<?> ? ((Comparable<Object>) one).compareTo(other) : 0;
  }

  @Override
  public int weight() {
    int bytes = 0;
    for (int i = 0; i < size; i++) {
      Object value = values[i];
      bytes +=
          value instanceof String text
              ? 44 + 2 * text.length()
              : value instanceof Key key ? 20 + key.weight() : 28;
    }
    return bytes;
  }

  @Override
  public byte[] strongHash() {
    var writer = new KeyWriter(shapes);
    for (int i = 0; i < size; i++) {
      if (values[i] instanceof Key key) {
        writer.key(key);
      } else if (!writer.value(values[i])) {
        throw new IllegalStateException("KeyBuilder let in a value that cannot be encoded.");
      }
    }
    return writer.identity().strongHash();
  }

  @Override
  public String toString() {
    return Key.hex(strongHash());
  }
}
