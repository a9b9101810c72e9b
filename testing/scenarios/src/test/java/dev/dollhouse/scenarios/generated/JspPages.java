package dev.dollhouse.scenarios.generated;

import java.util.Map;
import java.util.TreeMap;

/** Generates the pages of {@link Templates#PAGES} in JSP. Their expressions are still in SpEL. */
final class JspPages {
  private static final int MAX_DEPTH = 3;
  private final Choices choices;

  private JspPages(Choices choices) {
    this.choices = choices;
  }

  /** Returns each page's source by name. */
  static Map<String, String> generate(Choices choices, Scope scope) {
    var pages = new JspPages(choices);
    var sources = new TreeMap<String, String>();
    for (String name : Templates.PAGES) {
      // EL cannot compare two expressions outside their braces.
      sources.put(name, (pages.block(scope) + pages.nodes(scope)).replace("} == ${", " == "));
    }
    return sources;
  }

  private String nodes(Scope outer) {
    Scope scope = outer.deeper();
    var nodes = new StringBuilder();
    for (int count = 1 + choices.below(3); count > 0; count--) {
      nodes.append(node(scope)).append(choices.among(" ", "\n", "<br>"));
    }
    return nodes.toString();
  }

  private String node(Scope scope) {
    return switch (choices.below(scope.depth() > MAX_DEPTH ? 3 : 12)) {
      case 0, 1 -> choices.among(scope.texts());
      case 2 -> "<c:out value=\"" + choices.among(scope.texts()) + "\"/>";
      case 3, 4 -> block(scope);
      case 5, 6 -> conditional(scope);
      case 7 ->
          "<c:set var=\"%s\" value=\"%s\"/>"
              .formatted(choices.among("a", "b"), choices.among(scope.texts()));
      case 8, 9 -> productLoop(scope);
      default -> reviewLoop(scope);
    };
  }

  private String block(Scope scope) {
    return tag("cache:fragment", options(scope), nodes(scope));
  }

  private String conditional(Scope scope) {
    String test = choices.among(scope.conditions());
    String attribute = " test=\"" + test + "\"";
    String body = nodes(scope.where(test));
    return choices.oneIn(3)
        ? tag("c:choose", "", tag("c:when", attribute, body) + tag("c:otherwise", "", nodes(scope)))
        : tag("c:if", attribute, body);
  }

  /** A loop removes its variable when it ends, so each depth has a name of its own. */
  private String productLoop(Scope scope) {
    String item = "p" + scope.depth();
    return loop(item, "products", scope.withProduct(item));
  }

  private String reviewLoop(Scope scope) {
    if (scope.texts().contains("${r.text}")) {
      return conditional(scope);
    }
    return loop("r", choices.among(scope.products()) + ".reviews", scope.withReview());
  }

  private String loop(String item, String list, Scope scope) {
    String attributes = " var=\"%s\" items=\"${%s}\"".formatted(item, list);
    return choices.oneIn(2)
        ? tag("cache:each", attributes + options(scope), nodes(scope))
        : tag("c:forEach", attributes, nodes(scope));
  }

  private String options(Scope scope) {
    return " ttl=\""
        + choices.among("1h", "5m")
        + "\""
        + switch (choices.below(8)) {
          case 5 -> " key=\"${featured}\"";
          case 6 -> " vary=\"" + choices.among(scope.vocabulary().varies()) + "\"";
          case 7 -> " if=\"${open}\"";
          default -> "";
        };
  }

  private static String tag(String name, String attributes, String body) {
    return "<" + name + attributes + ">" + body + "</" + name + ">";
  }
}
