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
  private char[] chars = new char[128];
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

  /** Writes a key over the start of the buffer, which once held it. */
  void restore(Key key) {
    System.arraycopy(key.chars, 0, chars, 0, key.chars.length);
  }

  char[] toArray() {
    return Arrays.copyOf(chars, length);
  }

  /** Replaces the content with its SHA-256, after a char that no value starts with. */
  void digest() {
    byte[] digest = sha256(chars, length);
    chars[0] = '#';
    ByteBuffer.wrap(digest).asCharBuffer().get(chars, 1, digest.length / 2);
    length = 1 + digest.length / 2;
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
