package dev.dollhouse;

import dev.dollhouse.internal.store.WireFormat;
import java.util.List;

/**
 * Turns values into bytes and back. It is never given null. Implementations must be thread-safe,
 * and should give equal bytes for equal values, or every refresh counts as a change.
 */
public interface Codec<V> {
  byte[] encode(V value);

  /** Reads bytes that it must not change. If it throws, the value is loaded again. */
  V decode(byte[] bytes);

  /**
   * Names the encoding. Values outlive releases, so change it whenever old bytes would be misread.
   */
  default String format() {
    return "";
  }

  /** Tells whether nobody can change what {@link #decode} gives, so that requests may share it. */
  default boolean isImmutable() {
    return false;
  }

  /** Returns the codec for text. */
  static Codec<String> text() {
    return new BuiltInCodec<>("text", true, WireFormat::bytesOf, WireFormat::textOf);
  }

  /** Returns the codec for bytes. Each request gets its own copy. */
  static Codec<byte[]> bytes() {
    return new BuiltInCodec<>("bytes", false, byte[]::clone, byte[]::clone);
  }

  /**
   * Returns the codec for a list of ids. Each takes only as many bytes as their range needs, and
   * the list that comes back is an unmodifiable view of those bytes, so reading a page of it costs
   * no more than that page.
   */
  static Codec<List<Long>> ids() {
    return new BuiltInCodec<>("ids", true, PackedIds::pack, PackedIds::new);
  }
}
