package dev.dollhouse.key;

import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A growing run of chars. Chars, not bytes, because text is then copied without being encoded, and
 * two different strings can never encode alike.
 */
final class KeyBuffer {
  private static final int MAX_KEY_CHARS = 2048;

  private char[] chars = new char[48];
  private int length;

  int length() {
    return length;
  }

  void truncate(int newLength) {
    length = newLength;
  }

  void put(char value) {
    reserve(1);
    chars[length++] = value;
  }

  void putInt(int value) {
    reserve(2);
    chars[length] = (char) (value >>> 16);
    chars[length + 1] = (char) value;
    length += 2;
  }

  void putInt(char mark, int value) {
    reserve(3);
    int at = length;
    chars[at] = mark;
    chars[at + 1] = (char) (value >>> 16);
    chars[at + 2] = (char) value;
    length = at + 3;
  }

  void putLong(char mark, long value) {
    reserve(5);
    int at = length;
    chars[at] = mark;
    chars[at + 1] = (char) (value >>> 48);
    chars[at + 2] = (char) (value >>> 32);
    chars[at + 3] = (char) (value >>> 16);
    chars[at + 4] = (char) value;
    length = at + 5;
  }

  void putLong(long value) {
    putInt((int) (value >>> 32));
    putInt((int) value);
  }

  void putText(String text) {
    putInt(text.length());
    reserve(text.length());
    text.getChars(0, text.length(), chars, length);
    length += text.length();
  }

  void putKey(Key key) {
    putInt(key.chars.length);
    reserve(key.chars.length);
    System.arraycopy(key.chars, 0, chars, length, key.chars.length);
    length += key.chars.length;
  }

  boolean holds(Key key) {
    return length > MAX_KEY_CHARS
        ? toKey().equals(key)
        : Arrays.equals(chars, 0, length, key.chars, 0, key.chars.length);
  }

  /** Returns the content, or its digest if it is long. */
  Key toKey() {
    return length == 0
        ? Key.EMPTY
        : new Key(length > MAX_KEY_CHARS ? digest() : Arrays.copyOf(chars, length));
  }

  /** Replaces content that is longer than the limit with its digest. */
  void shortenTo(int limit) {
    if (length > limit) {
      char[] digest = digest();
      System.arraycopy(digest, 0, chars, 0, digest.length);
      length = digest.length;
    }
  }

  /** Returns the content's SHA-256, after a char that no value starts with. */
  char[] digest() {
    char[] digest = new char[17];
    digest[0] = '#';
    ByteBuffer.wrap(sha256(chars, length)).asCharBuffer().get(digest, 1, 16);
    return digest;
  }

  static byte[] sha256(char[] chars, int length) {
    ByteBuffer bytes = ByteBuffer.allocate(2 * length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asCharBuffer().put(chars, 0, length);
    return Hashing.sha256().hashBytes(bytes.array()).asBytes();
  }

  private void reserve(int more) {
    if (length + more > chars.length) {
      chars = Arrays.copyOf(chars, Math.max(2 * chars.length, length + more));
    }
  }
}
