package dev.dollhouse.key;

import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** An immutable, exactly comparable encoding of some values. */
public final class Key implements Comparable<Key> {
  public static final int HASH_BYTES = 20;
  public static final Key EMPTY = new Key(new char[0]);

  final char[] chars;

  /** Zero until asked for, since a version is only ever compared. */
  private int hash;

  Key(char[] chars) {
    this.chars = chars;
  }

  /** Returns a 128-bit digest of the texts, each kept apart from its neighbours. */
  public static Key digestOf(Iterable<String> texts) {
    var buffer = new KeyBuffer();
    texts.forEach(buffer::putText);
    return new Key(Arrays.copyOfRange(buffer.digest(), 1, 9));
  }

  /** Returns the memory that the encoding takes, in bytes. */
  public int weight() {
    return 2 * chars.length;
  }

  private static int hash(char[] chars) {
    long hash = chars.length;
    int i = 0;
    for (; i + 3 < chars.length; i += 4) {
      long word =
          chars[i]
              | (long) chars[i + 1] << 16
              | (long) chars[i + 2] << 32
              | (long) chars[i + 3] << 48;
      hash = (Long.rotateLeft(hash, 23) ^ word) * 0x9E3779B97F4A7C15L;
    }
    for (; i < chars.length; i++) {
      hash = (Long.rotateLeft(hash, 23) ^ chars[i]) * 0x9E3779B97F4A7C15L;
    }
    return (int) (hash >>> 32);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key key && Arrays.equals(chars, key.chars);
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      hash = hash(chars);
    }
    return hash;
  }

  /** Lets hash maps fall back to a tree when a visitor crafts colliding values. */
  @Override
  public int compareTo(Key other) {
    return Arrays.compare(chars, other.chars);
  }

  /** Returns a strong hash, which gives away nothing that the key holds. */
  public byte[] strongHash() {
    return Arrays.copyOf(KeyBuffer.sha256(chars, chars.length), HASH_BYTES);
  }

  public static String hex(byte[] hash) {
    return HexFormat.of().formatHex(hash);
  }

  /** Returns the strong hash in hex. */
  @Override
  public String toString() {
    return hex(strongHash());
  }
}
