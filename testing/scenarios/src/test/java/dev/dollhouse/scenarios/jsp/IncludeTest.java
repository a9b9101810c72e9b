package dev.dollhouse.scenarios.jsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Warnings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways to bring in another page, and to write past the buffer. */
class IncludeTest extends JspSite {
  @BeforeAll
  void writeParts() {
    page("parts/name", "${name}");
    page("parts/sort", "sort=${param.sort}");
    page("parts/cached-sort", "<cache:fragment ttl='1h'>sort=${param.sort}</cache:fragment>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<%@ include file='/parts/name.jsp' %>",
        "<jsp:include page='/parts/name.jsp'/>",
        "<jsp:include page='parts/name.jsp' flush='true'/>",
        "<c:import url='/parts/name.jsp'/>",
        "<c:import url='/parts/name.jsp' var='text'/>${text}"
      })
  void anIncludeIsCapturedInPlaceAndWhatItReadsIsLearned(String include) {
    String view = page("a <cache:fragment ttl='1h'>b " + include + " c</cache:fragment> d");

    cachedAs(view, Map.of("name", "Zoë"), "a b Zoë c d");
    cachedAs(view, Map.of("name", "Ben"), "a b Ben c d");
    user("ann").get(view + "/7?page=2").shows("a b Ben c d").wasHit();
  }

  @Test
  void blocksAtOnePlaceInTwoStaticIncludesAreSeparate() {
    file("parts/left.jspf", "<cache:fragment ttl='1h'>left</cache:fragment>");
    file("parts/right.jspf", "<cache:fragment ttl='1h'>right</cache:fragment>");

    cachedAs(
        page("<%@ include file='/parts/left.jspf' %> <%@ include file='/parts/right.jspf' %>"),
        "left right");
  }

  @Test
  void aBlockInAnIncludedPageKeysByItsParameter() {
    String view =
        page(
            """
        <jsp:include page="/parts/cached-sort.jsp"><jsp:param name="sort" value="name"/></jsp:include>
        <c:import url="/parts/cached-sort.jsp"><c:param name="sort" value="price"/></c:import>
        <jsp:include page="/parts/cached-sort.jsp"/>""");

    cachedAs(view + "?sort=date", "sort=name sort=price sort=date");
    cachedAs(view + "?sort=size", "sort=name sort=price sort=size");
    guest().get(view + "?sort=date&page=2").shows("sort=name sort=price sort=date").wasHit();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sort", "cached-sort"})
  void aParameterGivenInsideABlockDoesNotStandInForTheRequests(String part) {
    String view =
        page(
            """
        <cache:fragment ttl="1h">
          <jsp:include page="/parts/%s.jsp"><jsp:param name="sort" value="${order}"/></jsp:include>
          asked=${param.sort}
        </cache:fragment>"""
                .formatted(part));

    cachedAs(view + "?sort=date", Map.of("order", "name"), "sort=name asked=date");
    cachedAs(view + "?sort=name", "sort=name asked=name");
    cachedAs(view + "?sort=name", Map.of("order", "price"), "sort=price asked=name");
  }

  @Test
  void aParameterThatAnIncludeReadsFromTheUrlIsLearned() {
    String view =
        page(
            """
        <cache:fragment ttl="1h">
          <jsp:include page="/parts/sort.jsp"><jsp:param name="other" value="1"/></jsp:include>
        </cache:fragment>""");

    cachedAs(view + "?sort=name", "sort=name");
    cachedAs(view + "?sort=price", "sort=price");
    guest().get(view + "?sort=price&page=2").shows("sort=price").wasHit();
  }

  @Test
  void aPageThatIsRequestedDirectlyIsSharedWhateverItsQuery() {
    String view =
        page("<cache:fragment ttl='1h'>${site:render(pageContext, 'direct')}</cache:fragment>");

    guest().get("/" + view + ".jsp?gclid=1").shows("1");
    user("ann").get("/" + view + ".jsp?page=2").shows("1").wasHit();
    user("ben").get(view + "?page=3").shows("1").wasHit();
  }

  @Test
  void aRelativeHoleIsFoundFromTheBlockOfAPageElsewhere() {
    page("account/name", "${site:user(pageContext)}");
    page("account/menu", "Menu <cache:hole page='name.jsp'/>");
    String view =
        page("<cache:fragment ttl='1h'><jsp:include page='/account/menu.jsp'/></cache:fragment>");

    user("ann").get(view).shows("Menu ann");
    user("ben").get(view).shows("Menu ben").wasHit();
  }

  @Test
  void aHoleInAnImportIsStillPersonal() {
    String view =
        page("<cache:fragment ttl='1h'><c:import url='/holes/alone.jsp'/></cache:fragment>");

    user("ann").get(view).shows("Shop Hello ann");
    user("ben").get(view).shows("Shop Hello ben");
    Warnings.assertAtMostOne();
  }

  @Test
  void flushingInsideABlockKeepsTheOrderAndTheEntry() {
    cachedAs(
        page("a <cache:fragment ttl='1h'>b ${pageContext.out.flush()} c</cache:fragment> d"),
        "a b c d");
  }

  @Test
  void aBlockLargerThanThePagesBufferIsStoredWhole() {
    String text = "é".repeat(40_000);
    String view = page("a<cache:fragment ttl='1h'>${text}</cache:fragment>b");

    cachedAs(view, Map.of("text", text), "a" + text + "b");
  }

  @Test
  void aPageWithoutABufferCaches() {
    cachedAs(
        page("<%@ page buffer='none' %>a <cache:fragment ttl='1h'>b</cache:fragment> c"), "a b c");
  }

  @Test
  void aRawIncludeAfterAFlushIsInItsPlaceOnEveryVisit() {
    String view =
        page(
            """
        a <cache:fragment ignore="scriptlet" ttl="1h">b <%
          out.flush();
          request.getRequestDispatcher("/parts/name.jsp").include(request, response);
        %> c</cache:fragment> d""");

    for (String name : List.of("Ann", "Ann", "Ben")) {
      guest().get(view, Map.of("name", name)).shows("a b " + name + " c d");
    }
    Warnings.assertAtMostOne();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "request.getRequestDispatcher(\"/parts/name.jsp\").include(request, response);",
        "application.getRequestDispatcher(\"/parts/name.jsp\").include(request, response);",
        "response.getWriter().print(request.getAttribute(\"name\"));"
      })
  void outputThatGoesPastThePagesWriterNeverVanishes(String code) {
    String view =
        page("a <cache:fragment ignore='scriptlet' ttl='1h'>b <% " + code + " %></cache:fragment>");

    for (String name : List.of("Ann", "Ann", "Ben")) {
      assertThat(guest().get(view, Map.of("name", name)).html())
          .containsOnlyOnce(name)
          .contains("a b");
    }
    Warnings.assertAtMostOne();
  }

  @Test
  void aForwardFromInsideABlockHappensOnEveryVisit() {
    String view =
        page("a <cache:fragment ttl='1h'>b <jsp:forward page='/parts/name.jsp'/></cache:fragment>");

    guest().get(view, Map.of("name", "Ann")).shows("Ann");
    guest().get(view).shows("Ann");
    Warnings.assertAtMostOne();
  }

  @Test
  void aRedirectFromInsideABlockHappensOnEveryVisit() {
    String view = page("<cache:fragment ttl='1h'><c:redirect url='/sign-in'/></cache:fragment>");

    for (int visit = 0; visit < 2; visit++) {
      assertThat(guest().session("cart", "1").get(view).status()).isEqualTo(302);
    }
    Warnings.assertAtMostOne();
  }
}
