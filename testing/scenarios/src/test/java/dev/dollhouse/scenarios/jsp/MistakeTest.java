package dev.dollhouse.scenarios.jsp;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Mistakes in the tags, and when they come to light. */
class MistakeTest extends JspSite {
  @BeforeAll
  void writeTag() {
    tag(
        "framed",
        "<%@ attribute name='top' fragment='true' %><jsp:invoke fragment='top'/><jsp:doBody/>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      <cache:fragment>x</cache:fragment>                          | ttl
      <cache:fragment ttl="">x</cache:fragment>                   | ttl
      <cache:fragment ttl="90">x</cache:fragment>                 | 90
      <cache:fragment ttl="0s">x</cache:fragment>                 | 0s
      <cache:fragment ttl="-5m">x</cache:fragment>                | -5m
      <cache:fragment ttl="31d">x</cache:fragment>                | 31d
      <cache:fragment ttl="1h" stale="soon">x</cache:fragment>    | soon
      <cache:fragment ttl="1h" until="Friday">x</cache:fragment>  | Friday
      <cache:fragment ttl="1h" if="maybe">x</cache:fragment>      | maybe
      <cache:fragment ttl="1h" vary="param:">x</cache:fragment>   | param:
      <cache:fragment ttl="1h" scope="user">x</cache:fragment>    | scope
      <cache:each var="n" items="${items}">x</cache:each>         | ttl
      <cache:each var="n" items="${items}" ttl="9">x</cache:each> | ttl
      <cache:each var="n" ttl="1h">x</cache:each>                 | items
      <cache:hole/>                                               | page
      """)
  void aMistakeFailsTheTranslationEvenInABranchThatNeverRuns(String mistake, String word) {
    String view = page("<c:if test='false'>\n\n" + mistake + "\n\n</c:if>");

    guest().get(view).failedWith(view + ".jsp", word);
  }

  @Test
  void aMistakeInATagFileFailsTheTranslation() {
    tag("careless", "<c:if test='false'><cache:fragment ttl='90'>x</cache:fragment></c:if>");

    guest().get(page("<t:careless/>")).failedWith("careless.tag", "90");
  }

  @Test
  void anUnknownPartIsAnErrorThatListsTheKnownOnes() {
    String view = page("<cache:fragment ttl='1h' vary='usr'>x</cache:fragment>");

    guest().get(view).failedWith(view + ".jsp", "usr", "role", "plan");
  }

  @Test
  void aBadComputedTtlIsAnErrorWithItsPlace() {
    String view = page("Shop\n<cache:fragment ttl='${life}'>x</cache:fragment>");

    guest().get(view, Map.of("life", Duration.ZERO)).failedWith(view + ".jsp", "ttl");
    guest().get(view, Map.of()).failedWith(view + ".jsp", "ttl");
  }

  @ParameterizedTest
  @ValueSource(strings = {"90s", "1h30m", "7D", "PT1H", "1 hour", "${5}m"})
  void everyFormOfTtlIsAccepted(String ttl) {
    cachedAs(page("<cache:fragment ttl='" + ttl + "'>x</cache:fragment>"), "x");
  }

  @Test
  void aBlockWithoutANameIsNamedAfterItsFileAndLine() {
    String view = page("Shop\n\n<cache:fragment ttl='1h'>x</cache:fragment>");

    guest().get(view).rendered(view + ".jsp:3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<t:framed>%s</t:framed>",
        "<t:framed><t:framed><c:if test='true'>%s</c:if></t:framed></t:framed>",
        "<t:framed><jsp:attribute name='top'>%s</jsp:attribute></t:framed>",
        "<site:list>%s</site:list>",
        "<c:forEach items='1'>%s</c:forEach>"
      })
  void aBlockInTheBodyOfAnotherTagKeepsItsFileAndLine(String outer) {
    String view =
        page(
            outer.formatted(
                "\n<cache:fragment ttl='1h'>\n<cache:each var='n' items='1' ttl='1h'>x</cache:each></cache:fragment>\n"));

    guest().get(view).rendered(view + ".jsp:2", view + ".jsp:3");
  }

  @Test
  void aHoleInTheBodyOfAnotherTagKeepsItsFileAndLine() {
    String view = page("<site:list>\n<cache:hole page=' '/></site:list>");

    guest().get(view).failedWith(view + ".jsp:2: the hole's page is empty");
  }
}
