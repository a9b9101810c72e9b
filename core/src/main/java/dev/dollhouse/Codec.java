package dev.dollhouse;

import dev.dollhouse.internal.store.WireFormat;
import java.util.List;

/**
 * Turns the values of a {@link ValueCache} into bytes and back. It is never given null, and must be
 * thread-safe.
 *
 * <p>Equal values should give equal bytes. Otherwise every refresh counts as a change, and purges
 * the blocks and pages that used the value.
 */
public interface Codec<V> {
  /** Returns the bytes to store for a value. */
  byte[] encode(V value);

  /**
   * Returns the value for stored bytes, which it must not modify. If it throws, the value is loaded
   * again.
   */
  V decode(byte[] bytes);

  /**
   * Returns a name for the encoding, which is part of each key. Stored values outlive a release, so
   * change the name whenever old bytes would be misread.
   */
  default String format() {
    return "";
  }

  /**
   * Returns true if decoded values are immutable. Requests then share one decoded object, instead
   * of each decoding its own.
   */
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
   * Returns the codec for a list of ids, such as a ranking. It packs each id into as few bytes as
   * the range of the ids allows. The decoded list is an unmodifiable view of those bytes, so
   * reading a {@code subList} decodes only that part.
   */
  static Codec<List<Long>> ids() {
    return new BuiltInCodec<>("ids", true, PackedIds::pack, PackedIds::new);
  }
}
