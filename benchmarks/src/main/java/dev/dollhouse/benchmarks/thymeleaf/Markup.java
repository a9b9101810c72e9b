package dev.dollhouse.benchmarks.thymeleaf;

import static dev.dollhouse.benchmarks.catalog.Sources.INDENT;

import dev.dollhouse.benchmarks.catalog.Sources;
import dev.dollhouse.benchmarks.catalog.Style;

/** Builds every contestant's template from one page and one card, so that only caching differs. */
final class Markup {
  private static final String EACH = "th:each=\"p : ${products}\"";

  private Markup() {}

  static String page(String main) {
    return Sources.page("<h1 th:text=\"${title}\">Title</h1>", main);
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

  /** Returns a main element whose loop includes each card from the template {@code cached-card}. */
  static String included() {
    return main(
        "<th:block "
            + EACH
            + ">"
            + INDENT
            + "<article th:replace=\"~{cached-card :: card(${p})}\"></article></th:block>");
  }

  /** Returns the template with its card in this style. */
  static String in(Style style, String template) {
    if (style == Style.ROWS) {
      return Sources.withRows(template, Sources.read(Markup.class, "row.html"));
    }
    return style == Style.BARE
        ? template
        : template
            .replace("${p.price}", "${#numbers.formatDecimal(p.price, 1, 2)}")
            .replace("${p.brand}", "${#strings.toUpperCase(p.brand)}")
            .replace(
                "</ul>", "</ul><p th:text=\"#{reviews(${#lists.size(p.reviews)})}\">Reviews</p>");
  }

  /** Returns a main element inside this many blocks, each inside the next. */
  static String nested(int depth) {
    return "<cache:fragment ttl=\"1d\">".repeat(depth)
        + loop("", "")
        + "</cache:fragment>".repeat(depth);
  }

  /** Returns an element that tells whether the cart holds the product with this id. */
  static String inCart(String id, String attributes) {
    return "<b " + attributes + "th:text=\"${cart.contains(" + id + ")}\"></b>";
  }

  static String atEndOfCards(String main, String markup) {
    return main.replace("</article>", markup + "</article>");
  }

  /** Adds the request's CSRF token to each card. */
  static String withTokens(String main) {
    return atEndOfCards(main, "<input name=\"_csrf\" th:value=\"${csrfToken}\">");
  }

  /** Returns the card of the product {@code p}. Rendering it evaluates 15 expressions. */
  static String card(String attributes) {
    return withAttributes("article", Sources.read(Markup.class, "card.html").strip(), attributes);
  }

  private static String withAttributes(String element, String html, String attributes) {
    return attributes.isEmpty()
        ? html
        : html.replace("<" + element, "<" + element + " " + attributes);
  }
}
