package dev.dollhouse.benchmarks.jsp;

import static dev.dollhouse.benchmarks.catalog.Sources.INDENT;

import dev.dollhouse.benchmarks.catalog.Sources;
import dev.dollhouse.benchmarks.catalog.Style;

/** Builds every contestant's JSP from one page and one card, so that only caching differs. */
final class Markup {
  static final String DOLLHOUSE = taglib("cache", "dollhouse.tags.cache");
  static final String OSCACHE = taglib("os", "http://www.opensymphony.com/oscache");

  private static final String DIRECTIVES =
      "<%@ page contentType=\"text/html;charset=UTF-8\" session=\"false\" %>"
          + taglib("c", "jakarta.tags.core");
  private static final String EACH = "var=\"p\" items=\"${products}\"";

  private Markup() {}

  /** Returns a page on which the given tag loops over the cards. */
  static String loop(String taglib, String tag, String attributes) {
    return page(taglib, "<%s %s %s>%s</%s>".formatted(tag, EACH, attributes, INDENT + card(), tag));
  }

  /** Returns a page on which {@code c:forEach} loops, with each card between the given tags. */
  static String blocks(String taglib, String start, String end) {
    return page(
        taglib, "<c:forEach " + EACH + ">" + INDENT + start + card() + end + "</c:forEach>");
  }

  /** Returns a page that prints the rendered {@code cards}. */
  static String printedCards() {
    return page("", "<c:forEach var=\"card\" items=\"${cards}\">${card}</c:forEach>");
  }

  /** Returns a page that is only the card of the product {@code p}. */
  static String oneCard() {
    return DIRECTIVES + INDENT + card();
  }

  /** Returns the page with its card in this style. */
  static String in(Style style, String page) {
    if (style == Style.ROWS) {
      return Sources.withRows(page, Sources.read(Markup.class, "row.jspf"));
    }
    return style == Style.BARE
        ? page
        : taglib("fmt", "jakarta.tags.fmt")
            + taglib("fn", "jakarta.tags.functions")
            + page.replace(
                    "${p.price}", "<fmt:formatNumber value=\"${p.price}\" pattern=\"0.00\"/>")
                .replace("${p.brand}", "${fn:toUpperCase(p.brand)}")
                .replace(
                    "</ul>",
                    "</ul><p><fmt:message key=\"reviews\">"
                        + "<fmt:param value=\"${fn:length(p.reviews)}\"/></fmt:message></p>");
  }

  private static String page(String taglib, String cards) {
    return DIRECTIVES
        + taglib
        + Sources.page("<h1><c:out value=\"${title}\"/></h1>", "<main>" + cards + "\n</main>");
  }

  /** Returns the card of the product {@code p}. Rendering it evaluates 15 expressions. */
  private static String card() {
    return Sources.read(Markup.class, "card.jspf").strip();
  }

  private static String taglib(String prefix, String uri) {
    return "<%@ taglib prefix=\"" + prefix + "\" uri=\"" + uri + "\" %>";
  }
}
