package dev.dollhouse.internal.key;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A key whose values are encoded as bytes. */
final class EncodedKey implements Key, Comparable<EncodedKey> {
  /** An encoding's length is a multiple of this. */
  static final int WORD = Long.BYTES;

  static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  /**
   * One digest for each thread, since making one costs more than hashing a key. It is a JDK object,
   * so it does not keep the application's class loader alive.
   */
  private static final ThreadLocal<MessageDigest> SHA_256 =
      ThreadLocal.withInitial(EncodedKey::newSha256);

  final byte[] bytes;
  private final int hash;

  EncodedKey(byte[] bytes) {
    this.bytes = bytes;
    long mixed = 0;
    for (int at = 0; at < bytes.length; at += WORD) {
      mixed = Long.rotateLeft(mixed, 23) + (long) WORDS.get(bytes, at) * SPREAD;
    }
    this.hash = (int) (((mixed ^ (mixed >>> 29)) * SPREAD) >>> 32);
  }

  @Override
  public int weight() {
    return bytes.length;
  }

  @Override
  public long fullHash() {
    return hash;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof EncodedKey key && Arrays.equals(bytes, key.bytes);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /** Lets hash maps fall back to a tree when a visitor crafts colliding values. */
  @Override
  public int compareTo(EncodedKey other) {
    return Arrays.compare(bytes, other.bytes);
  }

  @Override
  public byte[] strongHash() {
    return Arrays.copyOf(sha256(bytes, bytes.length), HASH_BYTES);
  }

  static byte[] sha256(byte[] bytes, int length) {
    MessageDigest digest = SHA_256.get();
    digest.reset();
    digest.update(bytes, 0, length);
    return digest.digest();
  }

  private static MessageDigest newSha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every Java platform has it.", e);
    }
  }

  @Override
  public String toString() {
    return Key.hex(strongHash());
  }
}
