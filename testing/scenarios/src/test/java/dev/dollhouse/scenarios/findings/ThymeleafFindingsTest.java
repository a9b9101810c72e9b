package dev.dollhouse.scenarios.findings;

import static java.util.stream.Collectors.joining;

import dev.dollhouse.scenarios.site.Site;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.thymeleaf.ServletViews;
import java.io.IOException;
import java.util.stream.Stream;

class ThymeleafFindingsTest extends FindingSuite {
  @Override
  protected Views views() {
    return new ServletViews("blocks/thymeleaf");
  }

  @Override
  public void write(Site site, String view, String source) throws IOException {
    site.write(view + ".html", source);
  }

  @Override
  public String cards(String attributes, String body) {
    return "<th:block th:each=\"p : ${items}\" cache:name=\"card\" cache:ttl=\"1h\" "
        + (attributes.isEmpty() ? "" : "cache:" + attributes)
        + ">"
        + body
        + "</th:block>";
  }

  @Override
  public String each(String variable, String items, String body) {
    return "<th:block th:each=\"" + variable + " : ${" + items + "}\">" + body + "</th:block>";
  }

  @Override
  public String key(String... variables) {
    return Stream.of(variables).collect(joining("}, ${", "key=\"${", "}\""));
  }

  @Override
  public String handOn(String variable) {
    return "<th:block th:remove=\"${" + variable + "} ? none : none\">Tea</th:block>";
  }

  @Override
  public String userName() {
    return "[[${#http.user()}]]";
  }

  @Override
  public String adminCheck() {
    return "[[${#http.inRole('admin')}]]";
  }

  @Override
  public String hole() {
    return "<cache:hole>Hello " + userName() + "</cache:hole>";
  }
}
