package dev.dollhouse.internal.block;

import java.io.Writer;
import java.util.Arrays;

/**
 * An unsynchronized writer that collects a render's output. Escapers write one char at a time,
 * which costs several times as much in a {@link StringBuilder}, and more again under the lock of a
 * {@link java.io.StringWriter}.
 */
public final class Output extends Writer {
  private char[] chars = new char[1024];
  private int length;

  /** Returns what was written since the last {@link #clear}. */
  public String text() {
    return new String(chars, 0, length);
  }

  public void clear() {
    length = 0;
  }

  @Override
  public void write(int c) {
    reserve(1);
    chars[length++] = (char) c;
  }

  @Override
  public void write(String text, int offset, int count) {
    reserve(count);
    text.getChars(offset, offset + count, chars, length);
    length += count;
  }

  @Override
  public void write(char[] text, int offset, int count) {
    reserve(count);
    System.arraycopy(text, offset, chars, length, count);
    length += count;
  }

  private void reserve(int count) {
    if (count > chars.length - length) {
      chars = Arrays.copyOf(chars, Math.max(2 * chars.length, Math.addExact(length, count)));
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
