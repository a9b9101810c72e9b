package dev.dollhouse.thymeleaf;

import dev.dollhouse.store.Segment;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import org.thymeleaf.util.IWritableCharSequence;

/** The output of a loop's items, written straight to the page without being joined first. */
record Written(List<List<Segment>> items, String separator) implements IWritableCharSequence {
  @Override
  public void write(Writer writer) throws IOException {
    for (int i = 0; i < items.size(); i++) {
      if (i > 0 && !separator.isEmpty()) {
        writer.write(separator);
      }
      List<Segment> segments = items.get(i);
      for (int j = 0; j < segments.size(); j++) {
        writer.write(((Segment.Text) segments.get(j)).text());
      }
    }
  }

  @Override
  public String toString() {
    var text = new StringWriter();
    try {
      write(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  @Override
  public int length() {
    return toString().length();
  }

  @Override
  public char charAt(int index) {
    return toString().charAt(index);
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return toString().substring(start, end);
  }
}
