package dev.dollhouse.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Reads the files in this jar: Lua scripts, DDL and the report's style sheet. */
public final class Bundled {
  private Bundled() {}

  /** Returns the text of a file in a class's package. */
  public static String text(Class<?> neighbour, String name) {
    try {
      return Resources.toString(Resources.getResource(neighbour, name), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
