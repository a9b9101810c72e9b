package dev.dollhouse.scenarios.findings;

import dev.dollhouse.scenarios.jsp.ServletJspViews;
import dev.dollhouse.scenarios.site.Site;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.site.Visitor;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JspFindingsTest extends FindingSuite {
  @Override
  protected Views views() {
    return new ServletJspViews();
  }

  @Override
  public void write(Site site, String view, String source) throws IOException {
    site.write(
        view + ".jsp",
        "<%@ include file=\"/WEB-INF/page.jspf\" %>" + source.replace("[[", "").replace("]]", ""));
  }

  @Override
  public String cards(String attributes, String body) {
    return "<cache:each var=\"p\" items=\"${items}\" name=\"card\" ttl=\"1h\" "
        + attributes
        + ">"
        + body
        + "</cache:each>";
  }

  @Override
  public String each(String variable, String items, String body) {
    return "<c:forEach var=\""
        + variable
        + "\" items=\"${"
        + items
        + "}\">"
        + body
        + "</c:forEach>";
  }

  @Override
  public String key(String... variables) {
    return "key=\"${[" + String.join(", ", variables) + "]}\"";
  }

  @Override
  public String handOn(String variable) {
    return "<fmt:message key=\"tea\"><fmt:param value=\"${" + variable + "}\"/></fmt:message>";
  }

  @Override
  public String userName() {
    return "${site:user(pageContext)}";
  }

  @Override
  public String adminCheck() {
    return "${pageContext.request.isUserInRole('admin')}";
  }

  @Override
  public String hole() {
    return "<cache:hole page=\"/holes/parts/hello.jsp\"/>";
  }

  @Test
  void formattingTagsAndIncludesAreQuiet() {
    page("price", "<fmt:formatNumber value=\"${1234.5}\"/>");
    String view =
        blockPage(
            "",
            "${p.name} <fmt:setBundle basename=\"messages.shop\" var=\"b\"/><c:remove var=\"b\"/><fmt:formatNumber value=\"${1234.5}\"/> <c:url value=\"/cart\"/> <jsp:include page=\"/price.jsp\"/>");

    for (String language : List.of("en", "de", "en", "de")) {
      Visitor visitor = guest().header("Accept-Language", language).session("token", language);
      for (int id = 1; id <= 10; id++) {
        visitor.get(view + "/" + id, Map.of("p", Shelves.product(id))).succeeded();
      }
    }

    assertQuiet();
  }
}
