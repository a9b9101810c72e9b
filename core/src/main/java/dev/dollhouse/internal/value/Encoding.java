package dev.dollhouse.internal.value;

import dev.dollhouse.internal.store.Payload;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value cache's codec, extended to store null. The application's own codec is never given null.
 */
public record Encoding<V>(
    String format, boolean isImmutable, Function<V, byte[]> encoder, Function<byte[], V> decoder) {
  Payload encode(@Nullable V value) {
    return new Payload(value == null ? null : encoder.apply(value));
  }

  /** Throws if the codec does. */
  @SuppressWarnings("unchecked") // A slot's key names one value cache, and so one codec.
  @Nullable V decode(Payload payload) {
    Object shared = payload.shared();
    byte[] bytes = payload.bytes();
    if (shared != null || bytes == null) {
      return (V) shared;
    }
    V value = decoder.apply(bytes);
    if (isImmutable) {
      payload.share(value);
    }
    return value;
  }
}
