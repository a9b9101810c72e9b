package dev.dollhouse.scenarios.jsp;

import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JSTL's formatting tags, which find their settings in scopes and in the tags around them. */
class FormattingTest extends JspSite {
  private static final String TIME =
      "<cache:fragment ttl='1h'><fmt:formatDate value='${opens}' pattern='HH:mm'/></cache:fragment>";
  private static final String NUMBER =
      "<cache:fragment ttl='1h'><fmt:formatNumber value='1234.5'/></cache:fragment>";
  private static final String TITLE =
      "<cache:fragment ttl='1h'><fmt:message key='title'/></cache:fragment>";
  private static final String ENGLISH = "<fmt:setLocale value='en'/>";
  private static final Map<String, ?> NOON =
      Map.of("opens", Date.from(Instant.parse("2030-03-01T12:00:00Z")));

  @Test
  void theBrowsersLanguagePicksTheFormat() {
    String view = page(NUMBER);
    speaking("en-US").get(view).shows("1,234.5");
    speaking("de-DE").get(view).shows("1.234,5");

    speaking("en-US").get(view).shows("1,234.5").wasHit();
    speaking("de-DE").get(view).shows("1.234,5").wasHit();
  }

  @Test
  void anOuterBlockHitsWhetherItsFormattingBlockHitOrMissed() {
    tag("amount", "<%@ attribute name='of' %><fmt:formatNumber value='${of}'/>");
    String view =
        page(
            """
            <cache:fragment ttl="1h"><cache:each var="price" items="${prices}" ttl="1h"
              >${price}=<t:amount of="${price}"/>;</cache:each></cache:fragment>""");
    Map<String, ?> model = Map.of("prices", List.of(1000, 2000));
    String shown = "1000=1,000;2000=2,000;";
    speaking("en-US").get(view, model).shows(shown);
    Map<String, ?> sameFirstItem = Map.of("prices", List.of(1000, 3000));
    speaking("en-US").get(view, sameFirstItem).hadHits(1);

    speaking("en-US").get(view, model).shows(shown).wasHit().hadHits(1);
    speaking("en-US").get(view, sameFirstItem).wasHit().hadHits(1);
    speaking("de-DE").get(view, model).shows("1000=1.000;2000=2.000;");
  }

  @Test
  void theBrowsersSecondLanguageMayPickTheBundle() {
    String view =
        page(
            "<cache:fragment ttl='1h'><fmt:bundle basename='messages.shop'><fmt:message key='title'/></fmt:bundle></cache:fragment>");

    speaking("fr,de;q=0.5").get(view).shows("Willkommen");
    speaking("fr,en;q=0.5").get(view).shows("Welcome");
    speaking("fr,de;q=0.5").get(view).shows("Willkommen").wasHit();
  }

  @ParameterizedTest
  @ValueSource(strings = {"page", "request", "session"})
  void aLocaleSetBeforeABlockIsAnInput(String scope) {
    String view = page("<fmt:setLocale value='${param.locale}' scope='" + scope + "'/>" + NUMBER);

    cachedAs(view + "?locale=en_US", "1,234.5");
    cachedAs(view + "?locale=de_DE", "1.234,5");
  }

  @Test
  void aLocaleSetInsideABlockHoldsAfterIt() {
    String view =
        page(
            """
        <cache:fragment ttl="1h"><fmt:setLocale value="de_DE"/></cache:fragment>
        <fmt:formatNumber value="1234.5"/>""");

    speaking("en-US").get(view).shows("1.234,5");
    speaking("en-US").get(view).shows("1.234,5");
    Warnings.assertAtMostOne();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<fmt:timeZone value='${param.zone}'>" + TIME + "</fmt:timeZone>",
        "<fmt:timeZone value='${param.zone}'><c:if test='true'>" + TIME + "</c:if></fmt:timeZone>",
        "<fmt:setTimeZone value='${param.zone}'/>" + TIME,
        "<fmt:setTimeZone value='${param.zone}' scope='session'/>" + TIME
      })
  void aTimeZoneAroundABlockIsAnInput(String source) {
    String view = page(ENGLISH + source);

    cachedAs(view + "?zone=Asia/Tokyo", NOON, "21:00");
    cachedAs(view + "?zone=America/Lima", NOON, "07:00");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<fmt:bundle basename='messages.${param.site}'>" + TITLE + "</fmt:bundle>",
        "<fmt:setBundle basename='messages.${param.site}'/>" + TITLE,
        "<fmt:setBundle basename='messages.${param.site}' var='texts'/><cache:fragment ttl='1h'><fmt:message bundle='${texts}' key='title'/></cache:fragment>"
      })
  void aBundleAroundABlockIsAnInput(String source) {
    String view = page("<fmt:setLocale value='${param.locale}'/>" + source);

    cachedAs(view + "?site=shop&locale=en", "Welcome");
    cachedAs(view + "?site=shop&locale=de", "Willkommen");
    cachedAs(view + "?site=outlet&locale=en", "Bargains");
  }

  @Test
  void thePrefixOfABundleAroundABlockIsAnInput() {
    String view =
        page(
            ENGLISH
                + "<fmt:bundle basename='messages.shop' prefix='${param.prefix}'>"
                + TITLE
                + "</fmt:bundle>");

    cachedAs(view, "Welcome");
    cachedAs(view + "?prefix=footer.", "Welcome again");
  }

  @Test
  void aLocaleSetInTheCallerReachesABlockInATagFile() {
    tag("number", NUMBER);
    String view = page("<fmt:setLocale value='${param.locale}' scope='request'/><t:number/>");

    cachedAs(view + "?locale=en_US", "1,234.5");
    cachedAs(view + "?locale=de_DE", "1.234,5");
  }

  private Visitor speaking(String languages) {
    return guest().header("Accept-Language", languages);
  }
}
