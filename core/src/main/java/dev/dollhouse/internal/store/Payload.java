package dev.dollhouse.internal.store;

import org.jspecify.annotations.Nullable;

/** The bytes of a cached value, and the object that they gave if requests may share it. */
public final class Payload implements Segment {
  private final byte @Nullable [] bytes;
  private volatile @Nullable Object shared;

  /** Takes bytes that nothing may change, or null for the value null. */
  public Payload(byte @Nullable [] bytes) {
    this.bytes = bytes;
  }

  public byte @Nullable [] bytes() {
    return bytes;
  }

  public @Nullable Object shared() {
    return shared;
  }

  public void share(Object value) {
    shared = value;
  }

  @Override
  public int weight() {
    return 64 + (bytes == null ? 0 : 2 * bytes.length);
  }
}
