package dev.dollhouse.thymeleaf;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.thymeleaf.util.IWritableCharSequence;

/** Pieces of text that are written straight to the page without being joined first. */
record TextPieces(List<String> pieces) implements IWritableCharSequence {
  @Override
  public void write(Writer writer) throws IOException {
    for (int i = 0; i < pieces.size(); i++) {
      writer.write(pieces.get(i));
    }
  }

  @Override
  public String toString() {
    return String.join("", pieces);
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
