package dev.dollhouse.scenarios.jsp;

import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Java code in pages, whose reads of its own variables nobody can watch. */
class ScriptletTest extends JspSite {
  private static final String ASK =
      "<%@ page session='false' %><% String who = request.getRemoteUser(); %>";

  @ParameterizedTest
  @ValueSource(strings = {"<%= who %>", "<% out.print(who); %>", "<c:out value='<%= who %>'/>"})
  void aScriptletNarrowsItsBlock(String code) {
    String view = page(ASK + "<cache:fragment ttl='1h'>Hello " + code + "</cache:fragment>");
    Visitor ann = user("ann");

    ann.get(view).shows("Hello ann");
    user("ben").get(view).shows("Hello ben");
    ann.get(view).shows("Hello ann").wasHit();
    ann.get(view + "?page=2").wasMiss();
    Warnings.assertOne(view + ".jsp", "ignore=\"scriptlet\"");
  }

  @Test
  void aScriptletInAStaticIncludeNarrowsTheBlock() {
    file("parts/who.jspf", "<%= who %>");
    String view =
        page(
            ASK
                + "<cache:fragment ttl='1h'><%@ include file='/parts/who.jspf' %></cache:fragment>");

    user("ann").get(view).shows("ann");
    user("ben").get(view).shows("ben");
    Warnings.assertOne("scriptlet");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<%= request.getAttribute(\"name\") %>",
        "<%= pageContext.findAttribute(\"name\") %>"
      })
  void whatAScriptletInAnIncludedPageReadsStaysRight(String code) {
    String view =
        page(
            "<cache:fragment ttl='1h'><jsp:include page='/"
                + page(code)
                + ".jsp'/></cache:fragment>");

    user("ann").get(view, Map.of("name", "Ann")).shows("Ann");
    user("ben").get(view, Map.of("name", "Ben")).shows("Ben");
    Warnings.assertAtMostOne();
  }

  @Test
  void scriptletsBesideABlockAndInItsCommentsLeaveItShared() {
    String view =
        page(
            ASK
                + """
        <cache:fragment ttl="1h">Shop <%-- <%= who %> --%></cache:fragment> <%= who %>""");

    user("ann").get(view).shows("Shop ann");
    user("ben").get(view + "?page=2").shows("Shop ben").wasHit();
  }

  @ParameterizedTest
  @ValueSource(strings = {"scriptlet", "*"})
  void anIgnoredScriptletStillKeysByWhatItAsksTheRequest(String ignore) {
    String view =
        page(
            "<cache:fragment ignore='"
                + ignore
                + "' ttl='1h'><%= request.isUserInRole(\"admin\") %></cache:fragment>");

    user("ann", "admin").get(view).shows("true");
    user("ben").get(view).shows("false");
    user("ada", "admin").get(view + "?page=2").shows("true").wasHit();
  }

  @Test
  void anIgnoredScriptletStillKeysByWhatItAsksTheSession() {
    String view =
        page(
            """
        <cache:fragment ignore="scriptlet" ttl="1h"><%= session.getAttribute("cart") %></cache:fragment>""");

    guest().session("cart", "1").get(view).shows("1");
    guest().session("cart", "2").get(view).shows("2");
    guest().session("cart", "1").get(view).shows("1").wasHit();
  }

  @Test
  void aBlockInAJavaLoopIsNotCachedUntilItHasAKey() {
    String loop =
        """
        <%@ page session="false" %>
        <% for (int i = 1; i <= 3; i++) { %><cache:fragment ttl="1h"><%= i %></cache:fragment><% } %>""";
    String unkeyed = page(loop);
    Visitor ann = user("ann");

    ann.get(unkeyed).shows("123");
    ann.get(unkeyed).shows("123");
    Warnings.assertOne("scriptlet");

    cachedAs(page(loop.replace("ttl=", "key='<%= i %>' ignore='scriptlet' ttl=")), "123");
  }

  @Test
  void aBodyThatReturnsHalfwayStoresNothing() {
    String view =
        page(
            """
        <cache:fragment ignore="scriptlet" ttl="1h">a <% if (true) { return; } %> b</cache:fragment> c""");

    guest().get(view).shows("a");
    guest().get(view).shows("a").hadHits(0);
    Warnings.assertAtMostOne();
  }
}
