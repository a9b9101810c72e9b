package dev.dollhouse.benchmarks.thymeleaf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Builds every contestant's template from one page and one card, so that only caching differs. */
final class Markup {
  /** What precedes each card. {@code th:each} repeats the white space before an article. */
  static final String INDENT = "\n  ";

  private static final String EACH = "th:each=\"p : ${products}\"";

  private Markup() {}

  static String page(String main) {
    return read("page.html").replace("<main></main>", main);
  }

  static String main(String content) {
    return main("", content);
  }

  private static String main(String attributes, String content) {
    return withAttributes("main", "<main>" + content + "\n</main>", attributes);
  }

  /** Returns a main element whose card carries {@code th:each} itself. */
  static String loop(String onMain, String onCard) {
    return main(onMain, INDENT + card((EACH + " " + onCard).strip()));
  }

  /** Returns a main element whose card is inside the element that loops. */
  static String blocks(String onCard) {
    return main("<th:block " + EACH + ">" + INDENT + card(onCard) + "</th:block>");
  }

  /** Returns the card of the product {@code p}. Rendering it evaluates 15 expressions. */
  static String card(String attributes) {
    return withAttributes("article", read("card.html").strip(), attributes);
  }

  private static String withAttributes(String element, String html, String attributes) {
    return attributes.isEmpty()
        ? html
        : html.replace("<" + element, "<" + element + " " + attributes);
  }

  private static String read(String name) {
    try (InputStream in = requireNonNull(Markup.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
