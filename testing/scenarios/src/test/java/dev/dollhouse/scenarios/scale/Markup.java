package dev.dollhouse.scenarios.scale;

import dev.dollhouse.scenarios.jsp.ServletJspViews;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.thymeleaf.ServletViews;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The templates that {@link Scale} grows, in each view technology. */
enum Markup {
  THYMELEAF(
      "",
      "<th:block th:each='%s : ${%s}' cache:ttl='1h'>%s</th:block>",
      "<th:block th:each='%s : ${%s}'>%s</th:block>",
      "<th:block th:if='${%s}'>%s</th:block>",
      "[[${%s}]]",
      "#http.user()"),
  JSP(
      "<%@ include file='/WEB-INF/page.jspf' %>",
      "<cache:each var='%s' items='${%s}' ttl='1h'>%s</cache:each>",
      "<c:forEach var='%s' items='${%s}'>%s</c:forEach>",
      "<c:if test='${%s}'>%s</c:if>",
      "${%s}",
      "site:user(pageContext)");

  private final String start;
  private final String cachedLoop;
  private final String loop;
  private final String condition;
  private final String text;
  private final String user;

  Markup(String start, String cachedLoop, String loop, String condition, String text, String user) {
    this.start = start;
    this.cachedLoop = cachedLoop;
    this.loop = loop;
    this.condition = condition;
    this.text = text;
    this.user = user;
  }

  /** Returns a block named "list" of cached loops, whose cards each show a product and the user. */
  String list(int loops) {
    String card = text.formatted("p.name") + ' ' + text.formatted(user) + ';';
    return start
        + "<cache:fragment name='list' ttl='1h'>"
        + cachedLoop.formatted("p", "products", card).repeat(loops)
        + "</cache:fragment>";
  }

  /** Returns a loop whose cards are lists of flags, and show the number of each that is set. */
  String branches(int conditions, boolean cached) {
    return cards(
        IntStream.range(0, conditions)
            .mapToObj(flag -> condition.formatted("card[" + flag + "]", flag + ","))
            .collect(Collectors.joining()),
        cached);
  }

  /** Returns a loop whose cards are lists of comments, and show the text of each. */
  String comments(boolean cached) {
    return cards(loop.formatted("comment", "card", text.formatted("comment.text") + ','), cached);
  }

  private String cards(String card, boolean cached) {
    return start + (cached ? cachedLoop : loop).formatted("card", "cards", card + ';');
  }

  Views views() {
    return this == JSP ? new ServletJspViews() : new ServletViews("blocks/thymeleaf");
  }
}
