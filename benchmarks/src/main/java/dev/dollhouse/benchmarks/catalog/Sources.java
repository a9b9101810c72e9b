package dev.dollhouse.benchmarks.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.regex.Matcher;
import org.springframework.context.MessageSource;
import org.springframework.context.support.ResourceBundleMessageSource;

/** Reads the parts that templates are built from. */
public final class Sources {
  /** What precedes each card. {@code th:each} repeats the white space before an article. */
  public static final String INDENT = "\n  ";

  private Sources() {}

  /** Returns the header and footer that every view shares, with these two elements in place. */
  public static String page(String heading, String main) {
    return read(Sources.class, "page.html")
        .replace("<h1></h1>", heading)
        .replace("<main></main>", main);
  }

  /** Returns a template whose cards hold this markup instead of their own. */
  public static String withRows(String template, String row) {
    return template.replaceAll(
        "(?s)\\s*<h2><a .*?</ul>\\s*", Matcher.quoteReplacement(row.strip()));
  }

  /** Returns the messages of a typical card. */
  public static MessageSource messages() {
    var messages = new ResourceBundleMessageSource();
    messages.setBasename(Sources.class.getPackageName() + ".messages");
    return messages;
  }

  /** Returns a resource in the package of the given class. */
  public static String read(Class<?> neighbour, String name) {
    try (InputStream in = requireNonNull(neighbour.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
