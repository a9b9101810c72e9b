package dev.dollhouse.internal.key;

import static dev.dollhouse.internal.key.EncodedKey.WORD;
import static dev.dollhouse.internal.key.EncodedKey.WORDS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;

/**
 * The bytes of a key that is being encoded. They are written as 8-byte words, which makes writing,
 * hashing and comparing quick.
 *
 * <p>Each value starts with a word whose top byte is a <em>mark</em> that gives its type. A small
 * value fits in the other seven bytes. All lengths are in bytes.
 */
final class KeyBuffer {
  private static final int MAX_KEY_BYTES = 4096;
  private static final long PAYLOAD = -1L >>> 8;

  private byte[] bytes = new byte[12 * WORD];
  private int length;

  int length() {
    return length;
  }

  /** Drops what was written after this length. */
  void truncate(int newLength) {
    length = newLength;
  }

  void clear() {
    length = 0;
  }

  /** Writes a mark and the low 56 bits of a number. */
  void put(char mark, long payload) {
    putWord((long) mark << 56 | (payload & PAYLOAD));
  }

  void putLong(long value) {
    if (value << 8 >> 8 == value) {
      put('l', value);
    } else {
      put('L', 0);
      putWord(value);
    }
  }

  void putWord(long word) {
    reserve(WORD);
    WORDS.set(bytes, length, word);
    length += WORD;
  }

  /** Writes the chars themselves, so that two different texts can never encode alike. */
  @SuppressWarnings("deprecation") // The low byte of each char is just what is wanted.
  void putText(String text) {
    int count = text.length();
    reserve(count + 2 * WORD);
    int at = length + WORD;
    text.getBytes(0, count, bytes, at);
    // Checks that every char fitted in one byte. Copying and comparing take a few vector
    // instructions, which is quicker than testing each char.
    boolean whole = new String(bytes, at, count, ISO_8859_1).equals(text);
    put(whole ? 's' : 'S', count);
    length += count;
    if (!whole) {
      putHighBytes(text);
    }
    WORDS.set(bytes, length, 0L);
    length = (length + WORD - 1) & -WORD;
  }

  private void putHighBytes(String text) {
    reserve(text.length() + WORD);
    int at = length;
    length += text.length();
    byte[] into = bytes;
    for (int i = 0; i < text.length(); i++) {
      into[at + i] = (byte) (text.charAt(i) >>> 8);
    }
  }

  void putWords(byte[] words) {
    reserve(words.length);
    System.arraycopy(words, 0, bytes, length, words.length);
    length += words.length;
  }

  /** Returns the content, or its digest if it is long. */
  Key toKey() {
    if (length == 0) {
      return Key.EMPTY;
    }
    return new EncodedKey(length > MAX_KEY_BYTES ? digest() : Arrays.copyOf(bytes, length));
  }

  byte[] sha256() {
    return EncodedKey.sha256(bytes, length);
  }

  /**
   * Returns the content's SHA-256. It starts with a mark that no value has, so that it cannot equal
   * a short key.
   */
  private byte[] digest() {
    var digest = new KeyBuffer();
    digest.put('#', 0);
    digest.putWords(sha256());
    return Arrays.copyOf(digest.bytes, digest.length);
  }

  private void reserve(int more) {
    if (more > bytes.length - length) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, length + more));
    }
  }
}
