package dev.dollhouse.scenarios.generated;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Generates two pages, and the fragments that they share, from {@link Choices}. */
final class Templates {
  static final List<String> PAGES = List.of("home", "list");
  private static final int FRAGMENTS = 2;
  private static final int MAX_DEPTH = 3;

  private final Choices choices;
  private final Map<String, Markup> sources = new TreeMap<>();
  private int fragments;

  private Templates(Choices choices) {
    this.choices = choices;
  }

  /** Returns each template's source by name. */
  static Map<String, Markup> generate(Choices choices, Scope page) {
    var templates = new Templates(choices);
    for (int i = 0; i < FRAGMENTS; i++) {
      templates.addFragment(page);
    }
    templates.addFrame(page);
    for (String name : PAGES) {
      templates.sources.put(name, templates.block(page).then(templates.nodes(page)));
    }
    return templates.sources;
  }

  /** A fragment includes only earlier ones, so rendering ends. */
  private void addFragment(Scope page) {
    Scope scope = page.deeper().withText("${label}").withProduct("item");
    sources.put(
        "part" + fragments, element(" th:fragment=\"part(label, item)\"", scope, nodes(scope)));
    fragments++;
  }

  /** A fragment that surrounds a body from its caller. */
  private void addFrame(Scope page) {
    Markup slot = Markup.of("<th:block th:replace=\"${body}\"/>");
    sources.put("frame", element(" th:fragment=\"frame(body)\"", page, slot));
  }

  private Markup nodes(Scope outer) {
    Scope scope = outer.deeper();
    Markup nodes = Markup.EMPTY;
    for (int count = 1 + choices.below(3); count > 0; count--) {
      nodes = nodes.then(whitespace()).then(node(scope));
    }
    return nodes.then(whitespace());
  }

  private Markup node(Scope scope) {
    return switch (choices.below(scope.depth() > MAX_DEPTH ? 3 : 14)) {
      case 0, 1 -> inlined(scope);
      case 2 -> printing(scope);
      case 3, 4 -> block(scope);
      case 5 -> conditional(scope);
      case 6 -> local(scope);
      case 7 -> selection(scope);
      case 8, 9 -> productLoop(scope);
      case 10 -> reviewLoop(scope);
      case 11 -> choice(scope);
      case 12 -> include(scope);
      default -> framed(scope);
    };
  }

  private Markup inlined(Scope scope) {
    String text = choices.among(scope.texts());
    return Markup.of(
        switch (isRestricted(text) ? 0 : choices.below(7)) {
          case 3 -> "[(" + text + ")]";
          case 4 -> "<script th:inline=\"javascript\">show([[" + text + "]])</script>";
          case 5 -> "<!-- [[" + text + "]] -->";
          case 6 -> "plain &amp; é<br>";
          default -> "[[" + text + "]]";
        });
  }

  private Markup printing(Scope scope) {
    String attribute = choices.among("th:text", "th:title", "th:classappend");
    String text = choices.among(scope.texts());
    return element(" " + attribute + "=\"" + text + "\"", scope, Markup.of("sample"));
  }

  private Markup block(Scope scope) {
    var open = new Markup("<cache:fragment" + options("", scope) + ">", "<th:block>");
    return open.then(nodes(scope)).then(new Markup("</cache:fragment>", "</th:block>"));
  }

  private Markup conditional(Scope scope) {
    boolean unless = choices.oneIn(2);
    String test = choices.among(scope.conditions());
    String attribute = (unless ? " th:unless" : " th:if") + "=\"" + test + "\"";
    return element(attribute, scope, nodes(unless ? scope : scope.where(test)));
  }

  private Markup local(Scope scope) {
    String name = choices.among("a", "b", "title");
    String with = " th:with=\"" + name + "=" + choices.among(scope.texts()) + "\"";
    return element(with, scope, nodes(scope.withText("${" + name + "}")));
  }

  private Markup selection(Scope scope) {
    String target = choices.oneIn(2) ? "profile" : choices.among(scope.products());
    return element(" th:object=\"${" + target + "}\"", scope, nodes(scope.withText("*{name}")));
  }

  private Markup productLoop(Scope scope) {
    String item = choices.among("p", "q", "featured");
    boolean named = choices.oneIn(2);
    Scope inner = scope.withProduct(item).withStatus(named ? "s" : item + "Stat");
    String attributes = " th:each=\"" + item + (named ? ", s" : "") + " : ${products}\"";
    if (choices.oneIn(4)) {
      attributes += condition(inner);
    }
    if (choices.oneIn(4)) {
      attributes += " th:with=\"b=" + choices.among(inner.texts()) + "\"";
    }
    return element(attributes, inner, nodes(inner));
  }

  private Markup reviewLoop(Scope scope) {
    Scope inner = scope.withReview().withStatus("rStat");
    String each = " th:each=\"r : ${" + choices.among(scope.products()) + ".reviews}\"";
    return element(each, inner, nodes(inner));
  }

  private Markup choice(Scope scope) {
    Markup cases = Markup.EMPTY;
    for (String value : List.of("'ann'", "'dark'", "*")) {
      Markup branch = element(" th:case=\"" + value + "\"", scope, inlined(scope));
      if (choices.oneIn(6)) {
        branch = element("", scope, branch);
      }
      cases = cases.then(whitespace()).then(branch);
    }
    String subject = choices.among("${#http.user()}", "${session.theme}", "${profile.name}");
    return element(" th:switch=\"" + subject + "\"", scope, cases);
  }

  private Markup include(Scope scope) {
    if (fragments == 0) {
      return inlined(scope);
    }
    String text = choices.among(scope.texts());
    String label = isRestricted(text) ? "'fixed'" : text;
    String call =
        "~{part%d :: part(%s, ${%s})}"
            .formatted(choices.below(fragments), label, choices.among(scope.products()));
    String attribute = choices.among("th:insert", "th:replace");
    return element(" " + attribute + "=\"" + call + "\"", scope, Markup.EMPTY);
  }

  private Markup framed(Scope scope) {
    if (fragments < FRAGMENTS) {
      return inlined(scope);
    }
    Markup content = nodes(scope);
    String body = "body" + sources.size();
    sources.put(body, content);
    String call = " th:insert=\"~{frame :: frame(~{" + body + "})}\"";
    return element(call, scope, Markup.EMPTY);
  }

  private String condition(Scope scope) {
    return choices.among(" th:if", " th:unless") + "=\"" + choices.among(scope.conditions()) + "\"";
  }

  /** An element that is a block two times in three. Thymeleaf indents loops over some names. */
  private Markup element(String attributes, Scope scope, Markup body) {
    String name = choices.among("div", "span", "section", "th:block");
    String options =
        switch (choices.below(3)) {
          case 0 -> "";
          case 1 -> options("cache:", scope);
          default -> options(choices.among("cache:", "data-cache-"), scope);
        };
    return Markup.of("<" + name + attributes)
        .then(new Markup(options, ""))
        .then(">")
        .then(body)
        .then("</" + name + ">");
  }

  /** Never uses {@code ignore}, since that allows the output to differ from the uncached page. */
  private String options(String prefix, Scope scope) {
    String extra =
        switch (choices.below(10)) {
          case 5 -> "key=\"${featured}\"";
          case 6 -> "key=\"${profile.plan}, ${title}\"";
          case 7 -> "vary=\"" + choices.among(scope.vocabulary().varies()) + "\"";
          case 8 -> "if=\"" + (scope.depth() % 2 == 0 ? "${open}" : "${!open}") + "\"";
          case 9 -> "tags=\"promo\"";
          default -> "";
        };
    String ttl = " " + prefix + "ttl=\"" + choices.among("1h", "5m") + "\"";
    return extra.isEmpty() ? ttl : ttl + " " + prefix + extra;
  }

  /** Thymeleaf refuses these in unescaped text, scripts, comments and a fragment's arguments. */
  private static boolean isRestricted(String expression) {
    return expression.contains("param") || expression.contains("@") || expression.contains("T(");
  }

  private String whitespace() {
    return choices.among("", " ", "\n", "\n    ", "\t\n");
  }
}
