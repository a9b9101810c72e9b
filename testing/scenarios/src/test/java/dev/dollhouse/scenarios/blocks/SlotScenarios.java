package dev.dollhouse.scenarios.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.site.Controller;
import dev.dollhouse.scenarios.site.OnSite;
import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.Site;
import dev.dollhouse.scenarios.site.Warnings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.security.web.csrf.DefaultCsrfToken;

/**
 * Value slots: where a token may stand, and what it may hold. The views that are split at a rule
 * have the same markup before it, outside any block, and after it, inside one.
 */
interface SlotScenarios extends OnSite {
  String PLAIN = "0f8fad5bd9cb469fa165";
  String BASE64 = "q+Zr/8Lw+k1/Vb0xTg==";

  @ParameterizedTest
  @ValueSource(strings = {"tokens/attribute", "tokens/url", "tokens/script"})
  default void aFilledValueIsEscapedAsTheBodyWouldEscapeIt(String view) {
    for (String first : List.of(PLAIN, BASE64)) {
      cache().clear();
      matchesItsUncachedHalf(guest().get(view, csrf(first))).wasMiss();

      for (String token : List.of("Hs/2+Jd9/mP4+aa7Ue0=", "7c9e6679-7425_40de.944b")) {
        matchesItsUncachedHalf(user("ben").get(view, csrf(token))).wasHit();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"tokens/attribute", "tokens/url", "tokens/script"})
  default void aValueThatCannotBeFilledSafelyIsRenderedInstead(String view) {
    for (String token : List.of("a\"b", "a'b", "a<b>c", "a&b c", "a\\b", "a%2Bb", "aéb")) {
      cache().clear();
      matchesItsUncachedHalf(guest().get(view, csrf(PLAIN + token)));
      matchesItsUncachedHalf(guest().get(view, csrf(PLAIN)));

      matchesItsUncachedHalf(guest().get(view, csrf(token + PLAIN))).hadHits(0);
      matchesItsUncachedHalf(guest().get(view, csrf(BASE64))).wasHit();
    }
    assertThat(Warnings.take()).doesNotHaveDuplicates().noneMatch(text -> text.contains(PLAIN));
  }

  @ParameterizedTest
  @ValueSource(strings = {"upper-case", "prefix", "length", "whole-and-prefix", "whole-and-hash"})
  default void aTokenThatTheBodyTransformsIsStillEachVisitorsOwn(String template) {
    for (String token : List.of(PLAIN, "7c9e6679742540de944be07f", BASE64, PLAIN)) {
      matchesItsUncachedHalf(guest().get("tokens/" + template, csrf(token)));
    }
    Warnings.assertAtMostOne();
  }

  @Test
  default void anOuterBlockTakesTheSlotOfAnInnerHit() {
    guest().get("tokens/field", csrf("ann-" + PLAIN)).shows("_csrf=ann-" + PLAIN);

    guest()
        .get("tokens/around-field", csrf("ben-" + PLAIN))
        .shows("Shop _csrf=ben-" + PLAIN)
        .rendered("outer");
    guest().get("tokens/around-field", csrf(BASE64)).shows("Shop _csrf=" + BASE64).wasHit();
  }

  @Test
  default void theOtherPropertiesOfATokenStayRight() {
    guest().get("tokens/field", csrf(PLAIN)).shows("_csrf=" + PLAIN);

    var renamed = new DefaultCsrfToken("X-CSRF-TOKEN", "authenticity", BASE64);
    guest().get("tokens/field", attribute("_csrf", renamed)).shows("authenticity=" + BASE64);
  }

  @Test
  default void everyItemOfACachedLoopGetsBothValues() {
    var products = List.of(new Product(1, 1, "Bed"), new Product(2, 1, "Cot"));
    Controller controller =
        request -> {
          csrf(request.getRemoteUser() + PLAIN).handle(request);
          return Map.of("products", products);
        };
    user("ann").get("tokens/cards", controller).wasMiss();

    Page page = user("ben").get("tokens/cards").wasHit().hadHits(2);

    String nonce = page.headers("Content-Security-Policy").get(0).replaceAll(".*nonce-|'", "");
    String values = ":ben" + PLAIN + ":" + nonce + ";";
    page.shows("Bed" + values + "Cot" + values);
  }

  @Test
  default void aRequestWithoutATokenSharesNoEntryWithOneThatHasIt() {
    guest().get("tokens/optional", Map.of()).shows("none");
    guest().get("tokens/optional", attribute("csrfToken", PLAIN)).shows(PLAIN);

    guest().get("tokens/optional", Map.of()).shows("none").wasHit();
    guest().get("tokens/optional", attribute("csrfToken", BASE64)).shows(BASE64).wasHit();
  }

  @Test
  default void aTokenCopiedOutsideTheBlockIsStillEachVisitorsOwn() {
    guest().get("tokens/copied", csrf(PLAIN)).shows(PLAIN);

    guest().get("tokens/copied", csrf(BASE64)).shows(BASE64);
  }

  @Test
  default void theSettingNamesMoreTokenAttributes() throws Exception {
    try (Site site =
        deploy(
            Site.Filters.REGISTERED,
            builder -> builder.set("dollhouse.token-attributes", "other, formKey"))) {
      site.guest().get("tokens/named", attribute("formKey", PLAIN)).shows("key=" + PLAIN);

      site.guest()
          .get("tokens/named", attribute("formKey", BASE64))
          .shows("key=" + BASE64)
          .wasHit();
    }
  }

  @Test
  default void aTokenAttributeThatIsNotNamedIsAnOrdinaryInput() {
    guest().get("tokens/named", attribute("formKey", PLAIN)).shows("key=" + PLAIN);

    guest().get("tokens/named", attribute("formKey", BASE64)).shows("key=" + BASE64).wasMiss();
  }

  @Test
  default void textThatImitatesAPlaceholderStaysText() {
    guest().get("tokens/quoted", quoting("Fine", PLAIN)).shows("Fine " + PLAIN);
    String placeholder = String.valueOf(probe().lastSeen());

    for (String review : List.of(placeholder, "${csrfToken}", "{{csrf}}", "\uE0000\uE001")) {
      guest().get("tokens/quoted", quoting(review, "ann" + PLAIN)).shows(review + " ann" + PLAIN);
      guest().get("tokens/quoted", quoting(review, BASE64)).shows(review + " " + BASE64).wasHit();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {PLAIN, "e"})
  default void textThatEqualsTheFirstVisitorsTokenStaysText(String token) {
    guest().get("tokens/quoted", quoting(token, token)).shows(token + " " + token);

    guest().get("tokens/quoted", quoting(token, BASE64)).shows(token + " " + BASE64);
    Warnings.assertAtMostOne();
  }

  static Controller csrf(String token) {
    return attribute("_csrf", new DefaultCsrfToken("X-CSRF-TOKEN", "_csrf", token));
  }

  private static Controller attribute(String name, Object value) {
    return request -> {
      request.setAttribute(name, value);
      return Map.of();
    };
  }

  private static Controller quoting(String review, String token) {
    return request -> {
      request.setAttribute("csrfToken", token);
      return Map.of("review", review);
    };
  }

  private static Page matchesItsUncachedHalf(Page page) {
    String uncached = page.find("^(.+?) <hr>");
    return page.shows(uncached + " <hr> " + uncached);
  }
}
