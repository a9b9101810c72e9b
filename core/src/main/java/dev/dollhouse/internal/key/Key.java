package dev.dollhouse.internal.key;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** An exactly comparable encoding of some values. It is immutable unless it was only lent. */
public final class Key implements Comparable<Key> {
  public static final int HASH_BYTES = 20;
  public static final Key EMPTY = new Key(new byte[0]);

  /** An encoding's length is a multiple of this. */
  static final int WORD = Long.BYTES;

  static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  /**
   * Making one costs more than hashing a key. Its class is the JDK's, so it holds no application.
   */
  private static final ThreadLocal<MessageDigest> SHA_256 = ThreadLocal.withInitial(Key::newSha256);

  /** The encoding fills it, unless the key is {@linkplain KeyWriter#lend lent}. */
  final byte[] bytes;

  private final int length;
  private final int hash;

  Key(byte[] bytes) {
    this(bytes, bytes.length, mix(0, bytes, 0, bytes.length));
  }

  Key(byte[] bytes, int length, long mixed) {
    this.bytes = bytes;
    this.length = length;
    this.hash = (int) (((mixed ^ (mixed >>> 29)) * SPREAD) >>> 32);
  }

  /** Returns a 128-bit digest of the texts, each kept apart from its neighbours. */
  public static Key digestOf(Iterable<String> texts) {
    var buffer = new KeyBuffer();
    texts.forEach(buffer::putText);
    return new Key(Arrays.copyOf(buffer.sha256(), 2 * WORD));
  }

  /** Returns the memory that the encoding takes, in bytes. */
  public int weight() {
    return length;
  }

  /** Carries a hash on over more words. No multiplication waits for the one before it. */
  static long mix(long start, byte[] bytes, int from, int to) {
    long hash = start;
    for (int at = from; at < to; at += WORD) {
      hash = Long.rotateLeft(hash, 23) + (long) WORDS.get(bytes, at) * SPREAD;
    }
    return hash;
  }

  boolean is(byte[] otherBytes, int otherLength) {
    return Arrays.equals(bytes, 0, length, otherBytes, 0, otherLength);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key key && is(key.bytes, key.length);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /** Lets hash maps fall back to a tree when a visitor crafts colliding values. */
  @Override
  public int compareTo(Key other) {
    return Arrays.compare(bytes, 0, length, other.bytes, 0, other.length);
  }

  /** Returns a strong hash, which gives away nothing that the key holds. */
  public byte[] strongHash() {
    return Arrays.copyOf(sha256(bytes, length), HASH_BYTES);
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

  public static String hex(byte[] hash) {
    return HexFormat.of().formatHex(hash);
  }

  /** Returns the strong hash in hex. */
  @Override
  public String toString() {
    return hex(strongHash());
  }
}
