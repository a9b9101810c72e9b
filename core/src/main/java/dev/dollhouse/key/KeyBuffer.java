package dev.dollhouse.key;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A growing run of 64-bit words, so that a key is written, hashed and compared in a few steps. A
 * value starts with a word that has a mark in its top byte and, if it fits, the value below that.
 */
final class KeyBuffer {
  private static final int MAX_KEY_WORDS = 512;
  private static final long PAYLOAD = -1L >>> 8;

  private long[] words = new long[16];
  private int length;

  /** The words that {@link #rewind} keeps, and their share of the hash. */
  private int prefix;

  private long prefixHash;

  int length() {
    return length;
  }

  /** Drops what was written after this length, which is not within the prefix. */
  void truncate(int newLength) {
    length = newLength;
  }

  void clear() {
    length = 0;
    prefix = 0;
    prefixHash = 0;
  }

  /** Makes the content a prefix, replacing it with its digest if it is longer than the limit. */
  void keepAsPrefix(int limit) {
    if (length > limit) {
      long[] digest = digest();
      length = 0;
      putWords(digest);
    }
    prefix = length;
    prefixHash = Key.mix(0, words, 0, length);
  }

  void rewind() {
    length = prefix;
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
    reserve(1);
    words[length++] = word;
  }

  /** Packs the chars themselves, so that two different texts can never encode alike. */
  void putText(String text) {
    int start = length;
    put('s', text.length());
    if (!packBytes(text)) {
      length = start;
      put('S', text.length());
      packChars(text);
    }
  }

  /** Writes eight chars a word, and tells whether each fitted in a byte. */
  private boolean packBytes(String text) {
    int count = text.length();
    reserve(count / 8 + 1);
    int seen = 0;
    for (int from = 0; from < count && seen <= 0xFF; from += 8) {
      long word = 0;
      if (count - from >= 8) {
        for (int i = 0; i < 8; i++) {
          char next = text.charAt(from + i);
          seen |= next;
          word |= (long) next << (8 * i);
        }
      } else {
        for (int i = from; i < count; i++) {
          char next = text.charAt(i);
          seen |= next;
          word = word << 8 | next;
        }
      }
      words[length++] = word;
    }
    return seen <= 0xFF;
  }

  private void packChars(String text) {
    long word = 0;
    for (int i = 0; i < text.length(); i++) {
      word = word << 16 | text.charAt(i);
      if (i % 4 == 3) {
        putWord(word);
      }
    }
    putWord(word);
  }

  void putWords(long[] more) {
    reserve(more.length);
    for (long word : more) {
      words[length++] = word;
    }
  }

  boolean holds(Key key) {
    return length > MAX_KEY_WORDS ? toKey().equals(key) : key.is(words, length);
  }

  /** Returns the content, or its digest if it is long. */
  Key toKey() {
    if (length == 0) {
      return Key.EMPTY;
    }
    return new Key(length > MAX_KEY_WORDS ? digest() : Arrays.copyOf(words, length));
  }

  /** Like {@link #toKey}, without a copy: the key is void once the buffer is written again. */
  Key lend() {
    return length > MAX_KEY_WORDS
        ? toKey()
        : new Key(words, length, Key.mix(prefixHash, words, prefix, length));
  }

  /** Returns the content's SHA-256, after a word that no value starts with. */
  long[] digest() {
    long[] digest = {(long) '#' << 56, 0, 0, 0, 0};
    ByteBuffer.wrap(Key.sha256(words, length)).asLongBuffer().get(digest, 1, 4);
    return digest;
  }

  private void reserve(int more) {
    if (more > words.length - length) {
      words = Arrays.copyOf(words, Math.max(2 * words.length, length + more));
    }
  }
}
