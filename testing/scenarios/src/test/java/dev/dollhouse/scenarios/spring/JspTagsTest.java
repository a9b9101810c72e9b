package dev.dollhouse.scenarios.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.jsp.JspSite;
import dev.dollhouse.scenarios.jsp.SpringJspViews;
import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.site.Warnings;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Spring's JSP tags, and JSTL under Spring's locale and messages. */
class JspTagsTest extends JspSite {
  private static final String FORM_TAGS =
      "<%@ taglib prefix='form' uri='http://www.springframework.org/tags/form' %>";

  @Override
  protected Views views() {
    return new SpringJspViews(Storefront.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<spring:message code='welcome' arguments='${name}'/>",
        "<fmt:message key='welcome'><fmt:param value='${name}'/></fmt:message>"
      })
  void messagesFollowSpringsLocale(String message) {
    String view = page("<cache:fragment ttl='1h'>" + message + "</cache:fragment>");

    cachedAs(view, Map.of("name", "Ann"), "Welcome, Ann");
    guest().cookie("locale", "de").get(view).shows("Willkommen, Ann");
    user("ben").cookie("locale", "de").get(view + "?page=2").shows("Willkommen, Ann").wasHit();
  }

  @Test
  void datesFollowSpringsTimeZone() {
    String view =
        page(
            "<cache:fragment ttl='1h'><fmt:formatDate value='${opens}' pattern='HH:mm'/></cache:fragment>");
    var noon = Map.of("opens", Date.from(Instant.parse("2030-03-01T12:00:00Z")));

    guest().cookie("locale", "en/Asia/Tokyo").get(view, noon).shows("21:00");
    guest().cookie("locale", "en/America/Lima").get(view).shows("07:00");
    user("ann").cookie("locale", "en/Asia/Tokyo").get(view).shows("21:00").wasHit();
  }

  @Test
  void aBlockWithALinkIsSharedAcrossUrls() {
    String view =
        page(
            """
        <%@ page session="false" %>
        <cache:fragment ttl="1h">
          <spring:url value="/products/{id}" var="link"><spring:param name="id" value="${id}"/></spring:url>
          ${link}
        </cache:fragment>""");

    cachedAs(view, Map.of("id", 7), "/shop/products/7");
    user("ann").get(view + "/3?page=2").shows("/shop/products/7").wasHit();
    cachedAs(view, Map.of("id", 8), "/shop/products/8");
  }

  @Test
  void theEscapingThatThePageChoseIsAnInput() {
    String view =
        page(
            """
        <spring:htmlEscape defaultHtmlEscape="${param.escape}"/>
        <cache:fragment ttl="1h"><spring:message text="a&b"/></cache:fragment>""");

    guest().get(view + "?escape=false").shows("a&b");
    guest().get(view + "?escape=true").shows("a&amp;b");
    guest().get(view + "?escape=true").shows("a&amp;b").wasHit();
  }

  @Test
  void aFormInsideABlockShowsEachVisitorsText() {
    eachSeesTheirOwnText(
        "inside",
        """
        <cache:fragment ttl="1h">
          <form:form modelAttribute="search" action="/find"><form:input path="text"/></form:form>
        </cache:fragment>""");
  }

  @Test
  void aFieldInABlockInsideAFormShowsEachVisitorsText() {
    eachSeesTheirOwnText(
        "around",
        """
        <form:form modelAttribute="search" action="/find">
          <cache:fragment ttl="1h"><form:input path="text"/></cache:fragment>
        </form:form>""");
  }

  @Test
  void aBindingAroundABlockShowsEachVisitorsText() {
    String view =
        form(
            "bound",
            """
        <spring:bind path="search.text"><cache:fragment ttl="1h">${status.value}</cache:fragment></spring:bind>""");

    guest().get(view + "&text=rash").shows("rash");
    guest().get(view + "&text=tea").shows("tea");
    Warnings.assertAtMostOne();
  }

  @Test
  void aFormWithoutAnActionPostsToEachVisitorsUrl() {
    String view =
        form(
            "no-action",
            "<cache:fragment ttl='1h'><form:form modelAttribute='search'/></cache:fragment>");

    assertThat(guest().get(view + "&page=1").html()).contains("page=1");
    assertThat(guest().get(view + "&page=2").html()).contains("page=2");
  }

  @Test
  void bindingErrorsReachOnlyWhoMadeThem() {
    String view =
        form(
            "errors",
            """
        <form:form modelAttribute="search" action="/find">
          <cache:fragment ttl="1h"><form:input path="limit"/><form:errors path="limit"/></cache:fragment>
        </form:form>""");

    assertThat(guest().get(view).html()).doesNotContain("Not a number");
    assertThat(guest().get(view + "&limit=ten").html()).contains("Not a number", "value=\"ten\"");
    assertThat(guest().get(view + "&limit=six").html()).contains("Not a number", "value=\"six\"");
    assertThat(guest().get(view).wasHit().html()).doesNotContain("Not a number");
    Warnings.assertAtMostOne();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      single | <cache:fragment ttl="1h"><form:option value="beds"/><form:option value="cots">Cots</form:option></cache:fragment>
      list   | <cache:fragment ttl="1h"><form:options items="${['beds', 'cots']}"/></cache:fragment>
      loop   | <cache:each var="o" items="beds,cots" ttl="1h"><form:option value="${o}"/></cache:each>
      custom | <site:print name="x"/><cache:fragment ttl="1h"><form:options items="${['beds', 'cots']}"/></cache:fragment>
      nested | <cache:fragment ttl="1h"><cache:fragment ttl="1h"><form:options items="${['beds', 'cots']}"/></cache:fragment></cache:fragment>
      """)
  void optionsInABlockFollowTheSelectAroundIt(String name, String options) {
    String view = form("options-" + name, select("text", options));

    for (String text : List.of("beds", "cots")) {
      assertThat(selected(guest().get(view + "&text=" + text).wasMiss())).isEqualTo(text);
    }
    assertThat(guest().get(view).html()).doesNotContain("selected");
    for (String rest : List.of("", "&limit=3", "&limit=ten")) {
      assertThat(selected(user("ann").get(view + "&text=beds" + rest).wasHit())).isEqualTo("beds");
      assertThat(selected(user("ben").get(view + "&text=cots" + rest).wasHit())).isEqualTo("cots");
    }
  }

  @Test
  void optionsFollowTheFieldThatTheirSelectIsBoundTo() {
    String view =
        form(
                "options-of-field",
                select(
                    "${param.field}",
                    "<cache:fragment ttl='1h'><form:options items='${[1, 2]}'/></cache:fragment>"))
            + "&text=1&limit=2&field=";

    assertThat(selected(guest().get(view + "text"))).isEqualTo("1");
    assertThat(selected(guest().get(view + "limit"))).isEqualTo("2");
    assertThat(selected(guest().get(view + "text").wasHit())).isEqualTo("1");
  }

  private static String select(String path, String options) {
    return "<form:form modelAttribute='search' action='/find'><form:select path='%s'>%s</form:select></form:form>"
        .formatted(path, options);
  }

  private static String selected(Page page) {
    assertThat(page.html()).containsOnlyOnce(" selected=");
    return page.find("value=\"(\\w+)\" selected");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      <c:url value="/p">%s</c:url>                           | <c:param name="id" value="7"/>      | /shop/p?id=7
      <spring:url value="/p/{id}">%s</spring:url>            | <spring:param name="id" value="7"/> | /shop/p/7
      <fmt:message key="welcome">%s</fmt:message>            | <fmt:param value="Ann"/>            | Welcome, Ann
      <spring:message code="welcome">%s</spring:message>     | <spring:argument value="Ann"/>      | Welcome, Ann
      """)
  void aParameterInABlockReachesItsTagOutside(String outer, String inner, String html) {
    String view =
        page(
            "<%@ page session='false' %>"
                + outer.formatted("<cache:fragment ttl='1h'>" + inner + "</cache:fragment>"));

    for (int visit = 0; visit < 3; visit++) {
      guest().get(view).shows(html);
    }
    Warnings.assertOne(view + ".jsp:1", "Put both tags inside the block");
  }

  @Test
  void checkboxesKeepCountingTheirIdsAfterABlock() {
    String view =
        form(
            "checkboxes",
            """
        <form:form modelAttribute="search" action="/find">
          <c:if test="${param.more}"><form:checkbox path="inStock"/></c:if>
          <cache:fragment ttl="1h"><form:checkbox path="inStock"/></cache:fragment>
          <form:checkbox path="inStock"/>
        </form:form>""");

    for (int visit = 0; visit < 2; visit++) {
      assertThat(guest().get(view).html()).containsSubsequence("inStock1", "inStock2");
      assertThat(guest().get(view + "&more=true").html())
          .containsSubsequence("inStock1", "inStock2", "inStock3");
    }
    Warnings.assertAtMostOne();
  }

  private void eachSeesTheirOwnText(String name, String source) {
    String view = form(name, source);

    assertThat(guest().get(view + "&text=rash").html()).contains("value=\"rash\"");
    assertThat(guest().get(view + "&text=tea").html()).contains("value=\"tea\"");
    assertThat(user("ann").get(view + "&text=tea&page=2").wasHit().html())
        .contains("value=\"tea\"");
  }

  /** Writes a view of {@link Storefront#search}, and returns the URL that shows it. */
  private String form(String name, String source) {
    page("forms/" + name, FORM_TAGS + "<%@ page session='false' %>" + source);
    return "/search?view=" + name;
  }
}
