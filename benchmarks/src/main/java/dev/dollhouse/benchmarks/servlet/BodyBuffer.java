package dev.dollhouse.benchmarks.servlet;

import java.io.PrintWriter;
import java.io.Writer;
import java.util.Arrays;

/**
 * A response's writer. Like a container's, it copies every character into a buffer that is reused,
 * and takes no lock. It does not encode them, which would cost every contestant the same.
 */
public final class BodyBuffer extends PrintWriter {
  private char[] chars = new char[8192];
  private int length;

  public BodyBuffer() {
    super(Writer.nullWriter());
  }

  @Override
  public void write(int character) {
    reserve(1);
    chars[length++] = (char) character;
  }

  @Override
  public void write(char[] source, int offset, int count) {
    reserve(count);
    System.arraycopy(source, offset, chars, length, count);
    length += count;
  }

  @Override
  public void write(String source, int offset, int count) {
    reserve(count);
    source.getChars(offset, offset + count, chars, length);
    length += count;
  }

  /** Returns what has been written since the response began. */
  public String text() {
    return new String(chars, 0, length);
  }

  void reset() {
    length = 0;
  }

  private void reserve(int count) {
    if (length + count > chars.length) {
      chars = Arrays.copyOf(chars, 2 * (length + count));
    }
  }
}
