package dev.dollhouse.scenarios.jsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.models.Profile;
import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What blocks read from the four scopes, and what they leave in them. */
class ScopeTest extends JspSite {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      page        | ${size}
      page        | ${pageScope.size}
      page        | ${pageContext.getAttribute("size")}
      page        | <site:print name="size"/>
      page        | <site:print name="size" anyScope="true"/>
      request     | ${requestScope.size}
      request     | <site:print name="size" anyScope="true"/>
      session     | ${size}
      session     | <site:print name="size" anyScope="true"/>
      application | ${applicationScope.size}
      application | ${size}
      """)
  void aVariableIsLearnedHoweverItIsRead(String scope, String read) {
    String view =
        page(
            """
        <c:set var="size" value="${param.size}" scope="%s"/>
        <cache:fragment ignore="site:print" ttl="1h">%s</cache:fragment>
        <c:remove var="size"/>"""
                .formatted(scope, read));

    cachedAs(view + "?size=S", "S");
    cachedAs(view + "?size=L", "L");
    user("ann").get(view + "?size=S&page=2").shows("S").wasHit();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "param.theme",
        "paramValues.theme[0]",
        "header.theme",
        "headerValues.theme[0]",
        "cookie.theme.value"
      })
  void aPartOfTheRequestIsLearnedThoughThePageHasReadItBefore(String read) {
    String view = page("${%s} <cache:fragment ttl='1h'>${%<s}</cache:fragment>".formatted(read));

    themed("dark").get(view + "?theme=dark").shows("dark dark");
    themed("light").get(view + "?theme=light").shows("light light");
    themed("dark")
        .header("X-Trace", "1")
        .get(view + "?theme=dark&page=2")
        .shows("dark dark")
        .wasHit();
  }

  @Test
  void aPageVariableThatIsNotReadLeavesTheBlockShared() {
    String view =
        page(
            """
        <c:set var="who" value="${site:user(pageContext)}"/>
        <cache:fragment ttl="1h"><c:if test="${true}">Shop</c:if></cache:fragment> ${who}""");

    user("ann").get(view).shows("Shop ann");
    user("ben").get(view).shows("Shop ben").wasHit();
  }

  @Test
  void aNameThatWasInNoScopeIsLookedForInTheSessionAgain() {
    String view = page("<cache:fragment ttl='1h'>cart=${cart}</cache:fragment>");

    cachedAs(view, "cart=");
    guest().session("cart", "2").get(view).shows("cart=2");
    guest().session("cart", "2").get(view, Map.of("cart", "3")).shows("cart=3");
  }

  @Test
  void aSessionAttributeThatOnlyAnIncludedPageCanSeeIsLearned() {
    page("parts/cart", "cart=${cart}");
    String view =
        page(
            """
        <%@ page session="false" %>
        <cache:fragment ttl="1h"><jsp:include page="/parts/cart.jsp"/></cache:fragment>""");

    guest().session("cart", "1").get(view).shows("cart=1");
    guest().session("cart", "2").get(view).shows("cart=2");
    guest().session("cart", "1").get(view).shows("cart=1").wasHit();
  }

  @Test
  void aPageWithoutASessionStartsNone() {
    String view =
        page(
            """
        <%@ page session="false" %>
        <cache:fragment vary="user" ttl="1h">Shop${missing}</cache:fragment>""");
    Visitor visitor = guest();

    visitor.get(view).shows("Shop").wasMiss();
    visitor.get(view).shows("Shop").wasHit();
    assertThat(visitor.sessionId()).isNull();
  }

  @Test
  void classesAndLambdasAreNotInputs() {
    String view =
        page(
            """
        <cache:fragment ttl="1h">${Integer.SIZE} ${sizes.stream().map(n -> n * 2).sum()}</cache:fragment>""");

    cachedAs(view, Map.of("sizes", List.of(1, 2)), "32 6");
    guest().get(view, Map.of("sizes", List.of(1, 2), "n", 5)).shows("32 6").wasHit();
  }

  @Test
  void aBeanFromUseBeanIsAnInput() {
    String view =
        page(
            """
        <jsp:useBean id="account" type="dev.dollhouse.scenarios.models.Profile" scope="request"/>
        <cache:fragment ttl="1h"><jsp:getProperty name="account" property="name"/></cache:fragment>""");

    cachedAs(view, Map.of("account", new Profile("ann", "basic")), "ann");
    cachedAs(view, Map.of("account", new Profile("ben", "basic")), "ben");
  }

  @Test
  void simpleValuesSetInABlockAreReplayedWithTheirTypes() {
    String view =
        page(
            """
        <cache:fragment ttl="1h">
          <c:set var="title">Beds</c:set><c:set var="count" value="${2}"/>
          <cache:fragment name="inner" ttl="1h"><c:set var="sale" value="${true}"/></cache:fragment>
        </cache:fragment>
        ${title} ${count.intValue() + 1} ${sale.booleanValue()}""");

    cachedAs(view, "Beds 3 true");
  }

  @Test
  void anOuterBlockTakesWhatAnInnerHitSets() {
    String view =
        page(
            """
        <cache:fragment name="outer" ttl="1h">
          <cache:fragment ttl="1h"><c:set var="title" value="Beds"/></cache:fragment>
        </cache:fragment>
        ${title}""");
    cachedAs(view, "Beds");

    cache().invalidate("outer");

    cachedAs(view, "Beds");
  }

  @Test
  void settingAVariableToTheValueThatItHadIsStillReplayed() {
    String view =
        page(
            """
        <c:set var="title" value="${param.title}"/>
        <cache:fragment ttl="1h"><c:set var="title" value="Beds"/></cache:fragment>
        ${title}""");

    guest().get(view + "?title=Beds").shows("Beds");
    guest().get(view + "?title=Cots").shows("Beds");
  }

  @Test
  void aVariableRemovedInABlockIsGoneOnEveryVisit() {
    String view =
        page(
            """
        <c:set var="title" value="${param.title}"/>
        <cache:fragment ttl="1h"><c:remove var="title" scope="page"/></cache:fragment>
        title=${title}""");

    for (String query : List.of("", "?title=Beds", "?title=Beds")) {
      guest().get(view + query).shows("title=");
    }
    Warnings.assertAtMostOne();
  }

  @Test
  void anObjectSetInABlockKeepsItOutOfTheStore() {
    String view =
        page(
            """
        <cache:fragment ttl="1h"><c:set var="first" value="${products[0]}"/></cache:fragment>
        ${first.name}""");

    guest().get(view, Map.of("products", List.of(new Product(1, 1, "Bed")))).shows("Bed");
    guest().get(view).shows("Bed").hadHits(0);
    Warnings.assertOne(view + ".jsp", "first");
  }

  @Test
  void aPropertySetInABlockIsThereOnEveryVisit() {
    String view =
        page(
            """
        <jsp:useBean id="meta" class="java.util.HashMap"/>
        <cache:fragment ttl="1h"><c:set target="${meta}" property="title" value="Beds"/></cache:fragment>
        ${meta.title}""");

    for (int visit = 0; visit < 3; visit++) {
      guest().get(view).shows("Beds");
    }
    Warnings.assertAtMostOne();
  }

  @Test
  void aTokenSetInABlockIsEachVisitorsOwnAfterIt() {
    String view =
        page(
            """
        <cache:fragment ttl="1h"><c:set var="copy" value="${cspNonce}"/></cache:fragment>
        ${copy}""");

    for (int visit = 0; visit < 3; visit++) {
      Page page = guest().get(view);
      assertThat(page.headers("Content-Security-Policy"))
          .containsExactly("script-src 'nonce-" + page.html() + "'");
    }
    Warnings.assertAtMostOne();
  }

  @Test
  void aHoleTakenIntoAVariableIsStillPersonal() {
    String view =
        page(
            """
        <cache:fragment ttl="1h">
          <c:set var="greeting"><cache:hole page="/holes/parts/hello.jsp"/></c:set>
          ${fn:toUpperCase(greeting)}
        </cache:fragment>
        ${greeting}""");

    user("ann").get(view).shows("HELLO ANN Hello ann");
    user("ben").get(view).shows("HELLO BEN Hello ben");
    Warnings.assertAtMostOne();
  }

  @Test
  void aBlockTakenIntoAVariableCaches() {
    String view =
        page(
            """
        <c:set var="text"><cache:fragment ttl="1h">beds</cache:fragment></c:set>
        ${fn:toUpperCase(text)}""");

    cachedAs(view, "BEDS");
  }

  @Test
  void aHoleSeesNoPageVariableOnAMissOrAHit() {
    page("parts/price", "price=${price}");
    String view =
        page(
            """
        <cache:fragment ttl="1h"><c:set var="price" value="5"/><cache:hole page="/parts/price.jsp"/></cache:fragment>""");

    cachedAs(view, "price=");
  }

  @Test
  void aRequestAttributeThatLivesOnlyInsideABlockReachesItsHoleAlikeOnEveryVisit() {
    page("parts/step", "step=${step}");
    String view =
        page(
            """
        <cache:fragment ttl="1h">
          <c:set var="step" value="2" scope="request"/>
          <cache:hole page="/parts/step.jsp"/>
          <c:remove var="step" scope="request"/>
        </cache:fragment>""");

    String first = guest().get(view).html();

    guest().get(view).shows(first);
    Warnings.assertAtMostOne();
  }

  @Test
  void aFailureThatThePageCatchesLeavesLaterBlocksWorking() {
    String view =
        page(
            """
        <c:catch><cache:fragment name="broken" ttl="1h">${site:render(pageContext, 'broken')}</cache:fragment></c:catch>
        <cache:fragment ttl="1h">Footer</cache:fragment>""");
    probe().breakRenders();
    guest().get(view).shows("Footer");
    probe().mendRenders();

    guest().get(view).shows("2 Footer").rendered("broken").hadHits(1);
  }

  private Visitor themed(String theme) {
    return guest().header("theme", theme).cookie("theme", theme);
  }
}
