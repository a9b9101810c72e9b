package dev.dollhouse.engine;

import dev.dollhouse.store.Segment;
import java.io.Writer;
import java.util.List;

/** Collects a render as segments. Unlike {@link java.io.StringWriter}, it takes no lock. */
public final class Output extends Writer {
  private final StringBuilder text = new StringBuilder(1024);

  /** Returns what was written since the last {@link #clear}. */
  public List<Segment> segments() {
    return List.of(new Segment.Text(text.toString()));
  }

  public void clear() {
    text.setLength(0);
  }

  @Override
  public void write(int c) {
    text.append((char) c);
  }

  @Override
  public void write(String string) {
    text.append(string);
  }

  @Override
  public void write(String string, int offset, int length) {
    text.append(string, offset, offset + length);
  }

  @Override
  public void write(char[] chars, int offset, int length) {
    text.append(chars, offset, length);
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
