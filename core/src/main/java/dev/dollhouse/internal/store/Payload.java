package dev.dollhouse.internal.store;

import org.jspecify.annotations.Nullable;

/**
 * The segment of a value cache's entry: the encoded value and, if requests may share it, the
 * decoded object.
 */
public final class Payload implements Segment {
  private final byte @Nullable [] bytes;
  private volatile @Nullable Object shared;

  /** Wraps bytes that must not change afterwards. Null stands for the value null. */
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
