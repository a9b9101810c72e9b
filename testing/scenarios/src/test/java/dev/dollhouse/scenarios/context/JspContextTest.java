package dev.dollhouse.scenarios.context;

import dev.dollhouse.scenarios.jsp.ServletJspViews;
import dev.dollhouse.scenarios.site.Views;

class JspContextTest extends ContextSuite {
  @Override
  Views adapter() {
    return new ServletJspViews();
  }

  @Override
  String head() {
    return "<%@ page session=\"false\" %><%@ include file=\"/WEB-INF/page.jspf\" %>";
  }

  @Override
  String link(String path) {
    return "<c:url value=\"" + path + "\"/>";
  }

  @Override
  String text() {
    return "${text}";
  }
}
