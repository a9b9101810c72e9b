package dev.dollhouse.thymeleaf;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.thymeleaf.util.IWritableCharSequence;

/** The output of a loop's items, written straight to the page without being joined first. */
record Written(List<String> items, String separator) implements IWritableCharSequence {
  @Override
  public void write(Writer writer) throws IOException {
    for (int i = 0; i < items.size(); i++) {
      if (i > 0 && !separator.isEmpty()) {
        writer.write(separator);
      }
      writer.write(items.get(i));
    }
  }

  @Override
  public String toString() {
    return String.join(separator, items);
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
