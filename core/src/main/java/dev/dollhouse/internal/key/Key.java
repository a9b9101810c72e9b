package dev.dollhouse.internal.key;

import java.util.Arrays;
import java.util.HexFormat;

/**
 * A list of values that can be compared exactly: by {@code equals} in this process, and by {@link
 * #strongHash} in a shared store. {@code toString} gives that hash in hex.
 */
public sealed interface Key permits EncodedKey, ValuesKey {
  int HASH_BYTES = 20;
  Key EMPTY = new EncodedKey(new byte[0]);

  /**
   * Returns a 128-bit digest of the texts. Their boundaries count, so {@code ["ab", "c"]} and
   * {@code ["a", "bc"]} differ.
   */
  static Key digestOf(Iterable<String> texts) {
    var buffer = new KeyBuffer();
    texts.forEach(buffer::putText);
    return new EncodedKey(Arrays.copyOf(buffer.sha256(), 2 * EncodedKey.WORD));
  }

  static String hex(byte[] hash) {
    return HexFormat.of().formatHex(hash);
  }

  /** Returns roughly how many bytes of memory it takes. */
  int weight();

  /** Returns a quick hash of all that it holds. {@code hashCode} only samples long text. */
  long fullHash();

  /** Returns a hash that is the same on every node, and gives away nothing that the key holds. */
  byte[] strongHash();
}
