package dev.dollhouse.scenarios.pages;

import static dev.dollhouse.scenarios.pages.Handler.counting;
import static dev.dollhouse.scenarios.pages.Handler.forwardTo;
import static dev.dollhouse.scenarios.pages.Handler.header;
import static dev.dollhouse.scenarios.pages.Handler.hello;
import static dev.dollhouse.scenarios.pages.Handler.helloAfter;
import static dev.dollhouse.scenarios.pages.Handler.showing;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.http.HttpSession;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is in a page's key, and what is hidden because it is not. */
interface PageKeyScenarios extends InShop {
  @Test
  default void eachQueryHasItsOwnPage() {
    String path = page(showing(request -> request.getParameter("q")));

    cachedAs(path + "?q=tea", "tea");
    cachedAs(path + "?q=caf%C3%A9", "café");
    guest().get(path + "?q=tea").shows("tea").wasHit();
  }

  @Test
  default void nobodyElseGetsTheFirstVisitorsClickId() {
    String path =
        page(
            showing(
                request ->
                    request.getQueryString()
                        + " "
                        + request.getParameterMap().keySet()
                        + " "
                        + request.getParameter("gclid")));

    guest().get(path + "?gclid=abc&page=2&utm_source=mail").shows("page=2 [page] null").wasStored();
    guest().get(path + "?page=2").shows("page=2 [page] null").wasHit();
    guest().get(path + "?page=2&fbclid=xyz").wasHit();
  }

  @Test
  default void aClickIdIsHiddenBehindAForwardToo() {
    String view =
        page(
            "views",
            showing(
                request ->
                    request.getAttribute("jakarta.servlet.forward.query_string")
                        + " "
                        + request.getQueryString()
                        + " "
                        + request.getParameter("gclid")));
    String path = page(forwardTo(view));

    guest().get(path + "?gclid=abc&page=2").shows("page=2 page=2 null").wasStored();
    guest().get(path + "?page=2").shows("page=2 page=2 null").wasHit();
  }

  @Test
  default void oneUrlServesHtmlAndJson() {
    String path =
        page(
            (request, response) -> {
              boolean json = request.getHeader("Accept").contains("json");
              response.setContentType(json ? "application/json" : "text/html");
              response.getOutputStream().print(json ? "{}" : "<p>");
            });
    Browser script = guest().header("Accept", "application/json");
    Browser reader = guest().header("Accept", "text/html");
    String jsonType = script.get(path).shows("{}").wasStored().header("Content-Type");
    String htmlType = reader.get(path).shows("<p>").wasStored().header("Content-Type");

    assertThat(script.get(path).shows("{}").wasHit().header("Content-Type"))
        .isEqualTo(jsonType)
        .startsWith("application/json");
    assertThat(reader.get(path).shows("<p>").wasHit().header("Content-Type"))
        .isEqualTo(htmlType)
        .startsWith("text/html");
  }

  @Test
  default void aHeaderNamedInVaryIsInTheKey() {
    String path = page(counting(header("Vary: X-Device")));

    guest().header("X-Device", "phone").get(path).shows("1").wasStored();
    guest().header("X-Device", "desk").get(path).shows("2").wasStored();
    guest().header("X-Device", "phone").get(path).shows("1").wasHit();
  }

  @Test
  default void theLocaleIsInTheKeyOnlyIfItIsRead() {
    String translated = page(showing(request -> request.getLocale().getLanguage()));
    String same = page(hello());
    Browser german = guest().header("Accept-Language", "de");
    Browser french = guest().header("Accept-Language", "fr");

    german.get(translated).shows("de");
    french.get(translated).shows("fr");
    german.get(translated).shows("de").wasHit();
    german.get(same).wasStored();
    french.get(same).wasHit();
  }

  @Test
  default void springsLocaleCookieIsShownAndInTheKey() {
    String name = "org.springframework.web.servlet.i18n.CookieLocaleResolver.LOCALE";
    String path = page(showing(request -> request.getCookies()[0].getValue()));

    guest().cookie(name, "de").get(path).shows("de").wasStored();
    guest().cookie(name, "fr").get(path).shows("fr").wasStored();
    guest().cookie(name, "de").get(path).shows("de").wasHit();
  }

  @Test
  default void aLanguageInTheSessionIsNotGivenThePageOfAGuestWithoutOne() {
    String name = "org.springframework.web.servlet.i18n.SessionLocaleResolver.LOCALE";
    String choose =
        page(
            "account",
            helloAfter(
                (request, response) ->
                    request.getSession().setAttribute(name, request.getParameter("language"))));
    String path =
        page(
            showing(
                request -> {
                  HttpSession session = request.getSession(false);
                  return session == null ? "en" : session.getAttribute(name);
                }));
    Browser first = guest();
    Browser second = guest();
    first.get(choose + "?language=de");
    second.get(choose + "?language=fr");

    guest().get(path).shows("en").wasStored();
    first.get(path).shows("de").wasStored();
    second.get(path).shows("fr").wasStored();
    second.get(choose + "?language=de");
    second.get(path).shows("de").wasHit();
    guest().get(path).shows("en");
    guest().get(path).shows("en").wasHit();
  }

  @Test
  default void anAttributeThatAFilterLeftIsInTheKey() {
    String path = page(showing(request -> request.getAttribute("country")));
    before(
        path,
        (request, response) -> request.setAttribute("country", request.getHeader("X-Country")));

    guest().header("X-Country", "NO").get(path).shows("NO").wasStored();
    guest().header("X-Country", "PE").get(path).shows("PE").wasStored();
    guest().header("X-Country", "NO").get(path).shows("NO").wasHit();
  }

  @ParameterizedTest
  @ValueSource(strings = {"traceparent", "X-Request-Id", "If-None-Match", "If-Modified-Since"})
  default void aHeaderOutsideTheKeyIsHidden(String name) {
    String path = page(showing(request -> request.getHeader(name)));

    guest().header(name, "first").get(path).shows("null").wasStored();
    guest().header(name, "second").get(path).shows("null").wasHit();
  }

  @Test
  default void listingHeadersFindsOnlyThoseInTheKey() {
    String path =
        page(
            showing(
                request ->
                    Collections.list(request.getHeaderNames()).stream()
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .sorted()
                        .toList()));

    guest().header("X-Real-IP", "192.0.2.1").get(path).shows("[host, user-agent]").wasStored();
    guest().header("X-Plan", "1").get(path).shows("[host, user-agent, x-plan]").wasStored();
    guest().header("Referer", "/a").get(path).shows("[host, referer, user-agent]").wasStored();
    guest().header("Sec-Fetch-Site", "none").get(path).shows("[host, user-agent]").wasHit();
  }

  @Test
  default void whatTheSettingIgnoresIsHiddenAndSharesThePage() {
    String path =
        page(
            showing(
                request ->
                    Arrays.asList(
                        request.getHeader("X-Debug-Id"),
                        request.getParameter("ref"),
                        request.getQueryString(),
                        request.getHeader("Cookie"))));

    for (String value : List.of("1", "2")) {
      Reply reply =
          guest()
              .header("X-Debug-Id", value)
              .cookie("visit-id", value)
              .cookie("seen-banner", "yes")
              .get(path + "?ref=" + value + "&a=b");
      reply
          .shows("[null, null, a=b, seen-banner=yes]")
          .says(value.equals("1") ? Reply.STORED : "hit");
    }
  }
}
