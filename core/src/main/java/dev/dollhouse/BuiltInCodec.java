package dev.dollhouse;

import java.util.function.Function;

/** A codec made of two functions. */
record BuiltInCodec<V>(
    String format, boolean isImmutable, Function<V, byte[]> encoder, Function<byte[], V> decoder)
    implements Codec<V> {
  @Override
  public byte[] encode(V value) {
    return encoder.apply(value);
  }

  @Override
  public V decode(byte[] bytes) {
    return decoder.apply(bytes);
  }
}
