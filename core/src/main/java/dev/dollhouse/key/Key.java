package dev.dollhouse.key;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** An immutable, exactly comparable encoding of some values. */
public final class Key implements Comparable<Key> {
  public static final int HASH_BYTES = 20;
  public static final Key EMPTY = new Key(new long[0]);

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /**
   * Making one costs more than hashing a key. Its class is the JDK's, so it holds no application.
   */
  private static final ThreadLocal<MessageDigest> SHA_256 = ThreadLocal.withInitial(Key::newSha256);

  /** The encoding fills it, unless the key is {@linkplain KeyWriter#lend lent}. */
  final long[] words;

  private final int length;
  private final int hash;

  Key(long[] words) {
    this(words, words.length, mix(0, words, 0, words.length));
  }

  Key(long[] words, int length, long mixed) {
    this.words = words;
    this.length = length;
    this.hash = (int) (mixed >>> 32);
  }

  /** Returns a 128-bit digest of the texts, each kept apart from its neighbours. */
  public static Key digestOf(Iterable<String> texts) {
    var buffer = new KeyBuffer();
    texts.forEach(buffer::putText);
    return new Key(Arrays.copyOfRange(buffer.digest(), 1, 3));
  }

  /** Returns the memory that the encoding takes, in bytes. */
  public int weight() {
    return Long.BYTES * length;
  }

  /** Carries a hash on over more words. Its high half is the good one. */
  static long mix(long start, long[] words, int from, int to) {
    long hash = start;
    for (int i = from; i < to; i++) {
      hash = (Long.rotateLeft(hash, 23) ^ words[i]) * 0x9E3779B97F4A7C15L;
    }
    return hash;
  }

  /** Most keys have under a dozen words, for which a loop is quicker than {@link Arrays#equals}. */
  boolean is(long[] otherWords, int otherLength) {
    if (length != otherLength) {
      return false;
    }
    long differences = 0;
    for (int i = 0; i < length; i++) {
      differences |= words[i] ^ otherWords[i];
    }
    return differences == 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key key && is(key.words, key.length);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /** Lets hash maps fall back to a tree when a visitor crafts colliding values. */
  @Override
  public int compareTo(Key other) {
    return Arrays.compare(words, 0, length, other.words, 0, other.length);
  }

  /** Returns a strong hash, which gives away nothing that the key holds. */
  public byte[] strongHash() {
    return Arrays.copyOf(sha256(words, length), HASH_BYTES);
  }

  static byte[] sha256(long[] words, int length) {
    byte[] bytes = new byte[Long.BYTES * length];
    for (int i = 0; i < length; i++) {
      WORDS.set(bytes, Long.BYTES * i, words[i]);
    }
    return SHA_256.get().digest(bytes);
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
