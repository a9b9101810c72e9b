package dev.dollhouse.scenarios.jsp;

import dev.dollhouse.scenarios.site.Warnings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Blocks in tag files, and tag files in blocks. */
class TagFileTest extends JspSite {
  @Test
  void aBlockInATagFileKeysByTheAttributesAndIsSharedByItsCallers() {
    tag(
        "badge",
        """
        <%@ attribute name="label" %><cache:fragment ttl="1h">[${label}]</cache:fragment>""");
    String first = page("<t:badge label='New'/><t:badge label='Sale'/>");
    String second = page("Other <t:badge label='Sale'/>");

    cachedAs(first, "[New][Sale]");
    user("ann").get(second).shows("Other [Sale]").wasHit();
  }

  @Test
  void dynamicAttributesAreInputs() {
    tag(
        "chip",
        """
        <%@ tag dynamic-attributes="more" %><cache:fragment ttl="1h">[${more.size}]</cache:fragment>""");

    cachedAs(page("<t:chip size='S'/><t:chip size='L'/>"), "[S][L]");
  }

  @Test
  void aTagFileInABlockTeachesItWhatTheTagFileReads() {
    tag(
        "price",
        """
        <%@ attribute name="amount" %>${amount} ${currency} for ${site:user(pageContext)}""");
    String view = page("<cache:fragment ttl='1h'><t:price amount='5'/></cache:fragment>");

    cachedAs(view, Map.of("currency", "EUR", "amount", 1), "5 EUR for guest");
    guest().get(view, Map.of("currency", "EUR", "amount", 2)).shows("5 EUR for guest").wasHit();
    cachedAs(view, Map.of("currency", "GBP"), "5 GBP for guest");
    user("ann").get(view).shows("5 GBP for ann");
  }

  @Test
  void aBodyThatReadsItsCallersLoopVariableShowsEachValue() {
    String view =
        page(
            """
        <c:forEach var="n" items="${numbers}"><t:layout>${n}</t:layout></c:forEach>""");

    cachedAs(view, Map.of("numbers", List.of(1, 2)), "<main>1</main> <main>2</main>");
    cachedAs(view, Map.of("numbers", List.of(3, 1)), "<main>3</main> <main>1</main>");
  }

  @Test
  void aVariableOfTheTagFileIsNotMistakenForTheCallersOfTheSameName() {
    tag(
        "titled",
        """
        <%@ attribute name="title" %>
        <cache:fragment ttl="1h">${title}: <jsp:doBody/></cache:fragment>""");
    String view =
        page(
            """
        <c:set var="title" value="${param.title}"/>
        <t:titled title="Shop">${title}</t:titled>""");

    cachedAs(view + "?title=Beds", "Shop: Beds");
    cachedAs(view + "?title=Cots", "Shop: Cots");
  }

  @Test
  void aBodyThatReadsTheUserIsPersonal() {
    String view = page("<t:layout>${site:user(pageContext)}</t:layout>");

    user("ann").get(view).shows("<main>ann</main>");
    user("ben").get(view).shows("<main>ben</main>");
    user("ann").get(view).shows("<main>ann</main>").wasHit();
  }

  @Test
  void aBodyHandedThroughTwoTagFilesIsStillEachPagesOwn() {
    tag("section", "<t:layout>(<jsp:doBody/>)</t:layout>");

    cachedAs(page("<t:section>Beds</t:section>"), "<main>(Beds)</main>");
    cachedAs(page("<t:section>Cots</t:section>"), "<main>(Cots)</main>");
  }

  @Test
  void aCallWithoutABodyDoesNotHideTheBodiesOfOthers() {
    tag("optional", "<cache:fragment ttl='1h'>(<jsp:doBody/>)</cache:fragment>");

    cachedAs(page("<t:optional/>"), "()");
    cachedAs(page("<t:optional>Beds</t:optional>"), "(Beds)");
  }

  @Test
  void aCallWithoutAFragmentDoesNotHideTheFragmentsOfOthers() {
    tag(
        "note",
        """
        <%@ attribute name="text" fragment="true" %>
        <cache:fragment ttl="1h">(<jsp:invoke fragment="text"/>)</cache:fragment>""");

    cachedAs(page("<t:note/>"), "()");
    cachedAs(page("<t:note><jsp:attribute name='text'>Beds</jsp:attribute></t:note>"), "(Beds)");
  }

  @Test
  void aTagFileMayAskWhetherItWasGivenAFragment() {
    tag(
        "aside",
        """
        <%@ attribute name="text" fragment="true" %>
        <cache:fragment ttl="1h">
          <c:if test="${not empty text}"><i><jsp:invoke fragment="text"/></i></c:if>.
        </cache:fragment>""");

    cachedAs(page("<t:aside/>"), ".");
    cachedAs(
        page("<t:aside><jsp:attribute name='text'>Beds</jsp:attribute></t:aside>"), "<i>Beds</i>.");
  }

  @Test
  void aBodyThatASecondTagFileRunsInsideTheBlockIsAnInput() {
    tag("bold", "<b><jsp:doBody/></b>");
    tag("strong", "<cache:fragment ttl='1h'><t:bold><jsp:doBody/></t:bold></cache:fragment>");
    String view =
        page(
            """
        <c:forEach var="n" items="1,2"><t:strong>${n}</t:strong></c:forEach><t:strong>3</t:strong>""");

    cachedAs(view, "<b>1</b><b>2</b><b>3</b>");
  }

  @Test
  void aBlockAroundATagFileLearnsWhatTheBodyReadsThroughAnInnerHit() {
    String view =
        page(
            """
        <c:set var="title" value="${param.title}"/>
        <cache:fragment name="outer" ttl="1h"><t:layout>${title}</t:layout></cache:fragment>""");
    cachedAs(view + "?title=Beds", "<main>Beds</main>");
    cache().invalidate("outer");

    guest().get(view + "?title=Beds").shows("<main>Beds</main>").rendered("outer");
    cachedAs(view + "?title=Cots", "<main>Cots</main>");
  }

  @Test
  void aBodyTakenIntoAVariableIsAnInput() {
    tag(
        "loud",
        """
        <cache:fragment ttl="1h"><jsp:doBody var="text"/>${fn:toUpperCase(text)}</cache:fragment>""");

    cachedAs(page("<t:loud>beds</t:loud> <t:loud>cots</t:loud>"), "BEDS COTS");
  }

  @Test
  void fragmentAttributesAreInputs() {
    tag(
        "card",
        """
        <%@ attribute name="heading" fragment="true" %>
        <cache:fragment ttl="1h"><h2><jsp:invoke fragment="heading"/></h2></cache:fragment>""");
    String view =
        page(
            """
        <t:card><jsp:attribute name="heading">${name}</jsp:attribute></t:card>
        <t:card><jsp:attribute name="heading">Beds</jsp:attribute></t:card>""");

    cachedAs(view, Map.of("name", "Cots"), "<h2>Cots</h2> <h2>Beds</h2>");
    cachedAs(view, Map.of("name", "Rugs"), "<h2>Rugs</h2> <h2>Beds</h2>");
  }

  @Test
  void aBlockInABodySeesTheVariableThatTheTagFileGivesIt() {
    tag(
        "twice",
        """
        <%@ variable name-given="turn" %>
        <c:forEach var="turn" begin="1" end="2"><jsp:doBody/></c:forEach>""");

    cachedAs(page("<t:twice><cache:fragment ttl='1h'>${turn};</cache:fragment></t:twice>"), "1;2;");
  }

  @Test
  void aVariableThatATagFileLeavesBehindIsThereAfterAHit() {
    tag(
        "count",
        """
        <%@ variable name-given="total" scope="AT_END" %><c:set var="total" value="12"/>""");

    cachedAs(
        page("<cache:fragment ttl='1h'><t:count/></cache:fragment> total=${total}"), "total=12");
  }

  @Test
  void aVariableThatABodySetsForItsCallerIsThereOnEveryVisit() {
    String view = page("<t:layout><c:set var='title' value='Beds'/></t:layout> ${title}");

    for (int visit = 0; visit < 3; visit++) {
      guest().get(view).shows("<main></main> Beds");
    }
    Warnings.assertAtMostOne();
  }

  @Test
  void aHoleInATagFileBelongsToTheCallersBlock() {
    tag("hello", "<cache:hole page='/holes/parts/hello.jsp'/>");
    String view = page("<cache:fragment ttl='1h'>Shop <t:hello/>.</cache:fragment>");

    user("ann").get(view).shows("Shop Hello ann.");
    user("ben").get(view).shows("Shop Hello ben.").wasHit();
  }
}
