package dev.dollhouse.scenarios.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.jsp.JspSite;
import dev.dollhouse.scenarios.jsp.SpringJspViews;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.site.Warnings;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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

  @Test
  void optionsInABlockFollowTheSelectAroundIt() {
    String view =
        form(
            "options",
            """
        <form:form modelAttribute="search" action="/find">
          <form:select path="text">
            <cache:fragment ttl="1h"><form:option value="beds"/><form:option value="cots"/></cache:fragment>
          </form:select>
        </form:form>""");

    for (String text : List.of("beds", "cots", "beds")) {
      assertThat(guest().get(view + "&text=" + text).find("value=\"(\\w+)\" selected"))
          .isEqualTo(text);
    }
    Warnings.assertAtMostOne();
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
