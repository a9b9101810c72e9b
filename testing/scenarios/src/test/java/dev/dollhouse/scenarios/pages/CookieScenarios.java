package dev.dollhouse.scenarios.pages;

import static dev.dollhouse.scenarios.pages.Handler.counting;
import static dev.dollhouse.scenarios.pages.Handler.header;
import static dev.dollhouse.scenarios.pages.Handler.hello;
import static dev.dollhouse.scenarios.pages.Handler.showing;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.util.WebUtils;

/** The cookies that a guest may have, and what a page may make of them. */
interface CookieScenarios extends InShop {

  @ParameterizedTest
  @ValueSource(
      strings = {
        "_ga",
        "_ga_AB12CD",
        "_gcl_au",
        "_hjSessionUser_12",
        "mp_0a1b_mixpanel",
        "AMP_0a1b",
        "ph_phc_0a1b_posthog",
        "Hm_lvt_0a1b",
        "_ym_uid",
        "s_cc",
        "_dd_s",
        "__cf_bm",
        "__cfruid",
        "_abck",
        "ak_bmsc",
        "bm_sz",
        "incap_ses_12_34",
        "visid_incap_34",
        "datadome",
        "_px3",
        "aws-waf-token",
        "TS01a2b3c4",
        "AWSALBCORS",
        "intercom-id-ab12",
        "drift_aid",
        "__zlcmid",
        "crisp-client%2Fsession%2Fab",
        "twk_uuid_ab",
        "__stripe_mid",
        "OptanonConsent",
        "didomi_token",
        "seen-banner"
      })
  default void anotherServicesCookieSharesThePage(String name) {
    String path = page(counting());

    guest().get(path).shows("1").wasStored();
    guest().cookie(name, "any").get(path).shows("1").wasHit();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mp_token", "session", "PHPSESSID"})
  default void aCookieThatMaySignSomeoneInDoesNot(String name) {
    guest().cookie(name, "any").get(page(hello())).wasBypassed("cookie " + name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cookieconsent_status", "seen-banner", "_uetvid"})
  default void eachValueThatIsReadHasItsOwnPage(String name) {
    String path = page(Handler.cookie(name));

    guest().get(path).shows("none").wasStored();
    guest().cookie(name, "allow").get(path).shows("allow").wasStored();
    guest().cookie(name, "deny").get(path).shows("deny").wasStored();

    assertThat(guest().cookie(name, "allow").get(path).shows("allow").wasHit().header("Vary"))
        .isEqualTo("Cookie");
    guest().get(path).shows("none").wasHit();
  }

  @Test
  default void cookiesThatThePagePassesOverCostOneMiss() {
    String path = page(Handler.cookie("cookieconsent_status"));
    Supplier<Browser> consenting = () -> guest().cookie("cookieconsent_status", "allow");
    List<String> names = List.of("_gid", "intercom-id-ab12");
    consenting
        .get()
        .cookie(names.get(0), "1")
        .cookie(names.get(1), "1")
        .get(path)
        .shows("allow")
        .wasStored();

    names.forEach(name -> consenting.get().cookie(name, "2").get(path).shows("allow").wasHit());
    consenting.get().get(path).shows("allow").wasHit();
    guest().cookie(names.get(0), "3").get(path).shows("none").wasStored();
    guest().get(path).shows("none").wasHit();
  }

  @ParameterizedTest
  @CsvSource({"cookieconsent_dismissed, true", "_fbp, true", "_fbp, false"})
  default void aPageMayGoByWhetherACookieIsThere(String name, boolean firstHasIt) {
    String path =
        page(
            showing(
                request ->
                    WebUtils.getCookie(request, "cookieconsent_dismissed") != null
                        || WebUtils.getCookie(request, "_fbp") != null));

    for (boolean hasIt : List.of(firstHasIt, !firstHasIt)) {
      (hasIt ? guest().cookie(name, "1") : guest()).get(path).shows("" + hasIt).wasStored();
    }
    guest().cookie(name, "2").get(path).shows("true").wasHit();
    guest().get(path).shows("false").wasHit();
  }

  @Test
  default void aPageMayGoByTheStartOfANameOrListThemAll() throws IOException {
    String chatting =
        page(
            showing(
                request ->
                    Stream.ofNullable(request.getCookies())
                        .flatMap(Stream::of)
                        .anyMatch(cookie -> cookie.getName().startsWith("drift"))));
    String listing =
        shop()
            .jsp(
                "plain",
                "[<% for (Cookie each : request.getCookies()) { out.print(each.getName()); } %>]");

    guest().cookie("drift_campaign", "1").get(chatting).shows("true").wasStored();
    guest().get(chatting).shows("false").wasStored();
    guest().cookie("_hjSessionUser_1", "1").get(listing).shows("[_hjSessionUser_1]").wasStored();
    guest().cookie("_hjSessionUser_2", "1").get(listing).shows("[_hjSessionUser_2]").wasStored();
  }

  @Test
  default void aCookieThatAFilterReadIsInTheKeyWhereverItWent() {
    Map<Thread, String> outOfSight = new ConcurrentHashMap<>();
    String path = page(showing(request -> outOfSight.get(Thread.currentThread())));
    before(
        path,
        (request, response) ->
            outOfSight.put(
                Thread.currentThread(), WebUtils.getCookie(request, "seen-banner").getValue()));

    guest().cookie("seen-banner", "1").get(path).shows("1").wasStored();
    guest().cookie("seen-banner", "2").get(path).shows("2").wasStored();
    Reply hit = guest().cookie("seen-banner", "1").cookie("_ga", "1").get(path).shows("1").wasHit();
    assertThat(hit.header("Vary")).isEqualTo("Cookie");
  }

  @Test
  default void varyByCookieKeepsApartAllButOtherServicesCookies() {
    String path = page(counting(header("Vary: Cookie")));

    guest().cookie("_ga", "1").get(path).shows("1").wasStored();
    guest().cookie("seen-banner", "1").get(path).shows("2").wasStored();
    guest().cookie("_ga", "2").get(path).shows("1").wasHit();
  }

  @Test
  default void aPageMayParseTheHeaderItself() {
    String path = page(showing(request -> request.getHeader("Cookie")));

    guest().get(path).shows("null").wasStored();
    guest().cookie("seen-banner", "1").get(path).shows("seen-banner=1").wasStored();
    guest().cookie("seen-banner", "1").get(path).shows("seen-banner=1").wasHit();
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s", "<cache:fragment ttl='1h'>%s</cache:fragment>"})
  default void aJspMayReadACookie(String around) throws IOException {
    String path = shop().jsp("plain", around.formatted("[${cookie.cookieconsent_status.value}]"));

    for (String status : List.of(Reply.STORED, "hit")) {
      guest().get(path).shows("[]").says(status);
      guest().cookie("cookieconsent_status", "allow").get(path).shows("[allow]").says(status);
      guest().cookie("cookieconsent_status", "deny").get(path).shows("[deny]").says(status);
    }
  }

  @Test
  default void aRequestThatAFilterKeptShowsTheSameCookies() {
    var kept = new AtomicReference<HttpServletRequest>();
    String path =
        page(showing(request -> WebUtils.getCookie(kept.get(), "seen-banner").getValue()));
    before(path, (request, response) -> kept.set(request));

    guest().cookie("seen-banner", "1").get(path).shows("1").wasStored();
    guest().cookie("seen-banner", "2").get(path).shows("2").wasStored();
    guest().cookie("seen-banner", "1").get(path).shows("1").wasHit();
  }
}
