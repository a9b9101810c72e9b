package dev.dollhouse.scenarios.pages;

import static dev.dollhouse.scenarios.pages.Handler.hello;
import static dev.dollhouse.scenarios.pages.Handler.helloAfter;
import static dev.dollhouse.scenarios.pages.Handler.showing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.PageRule;
import dev.dollhouse.ValueCache;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.servlet.Caching;
import dev.dollhouse.testservers.Await;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.filter.ForwardedHeaderFilter;

/** What replies under a {@code cdn} rule tell a CDN, in any container. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class CdnHeadersSuite implements InShop {
  /** A rule warns of each cause once, so a test that expects a warning takes a rule of its own. */
  private static final int RULES = 30;

  private static final ThreadLocal<String> TENANT = new ThreadLocal<>();

  private final Set<String> purged = ConcurrentHashMap.newKeySet();
  private int rulesTaken;
  private Shop shop;

  @Override
  public final Shop shop() {
    return shop;
  }

  @Override
  public final String fileServlet() {
    throw new UnsupportedOperationException("These tests serve no files.");
  }

  @BeforeAll
  final void open() throws Exception {
    Warnings.take();
    shop = new Shop(container(), this::configure, false);
    // Other tests' classes have thread-locals with initial values, which are new to the first page.
    guest().get(cdnPage(hello()));
  }

  private void configure(FragmentCache.Builder builder) {
    builder
        .cdn(purged::addAll)
        .set(
            "dollhouse.pages",
            "/plain/* 1h, /stale/* 1m stale=1m cdn, /overriding/* 1h ignore-no-cache cdn")
        .guestIgnore("header:X-Real-IP")
        .userResolver(request -> request.header("X-Member"))
        .page(
            PageRule.of("/conditional/*", Duration.ofHours(1))
                .when(request -> request.cookie("preview") == null)
                .cdn());
    for (int i = 0; i < RULES; i++) {
      builder.page(PageRule.of("/cdn" + i + "/*", Duration.ofHours(1)).cdn());
    }
  }

  @AfterEach
  final void refuseOtherWarnings() {
    Warnings.assertNone();
  }

  @AfterAll
  final void close() throws Exception {
    shop.application.close();
  }

  private String cdnPage(Handler handler) {
    return page("cdn0", handler);
  }

  private String pageWithOwnRule(Handler handler) {
    return page("cdn" + ++rulesTaken, handler);
  }

  private void staysPrivate(String url, String cause, String fix) {
    guest().get(url).wasPrivate(cause);
    assertThat(guest().get(url).wasPrivate(cause).header("Cache-Status")).contains("; hit");
    Warnings.assertOne("has a page that the CDN may not keep", cause, fix);
  }

  private void after(String url, Handler step) {
    around(
        url,
        (request, response, chain) -> {
          chain.doFilter(request, response);
          Application.servlet(step).service(request, response);
        });
  }

  private static List<String> vary(Reply reply) {
    return List.of(String.join(", ", reply.headers("Vary")).toLowerCase(Locale.ROOT).split(", "));
  }

  private void awaitPurgeOf(Reply reply) {
    List<String> tags = List.of(reply.header("Surrogate-Key").split(" "));
    Await.until("the page is purged", () -> !Collections.disjoint(purged, tags));
  }

  @Test
  void aStoredMissAndItsHitsCarryTheSameTagsAndEndTogether() {
    String url = cdnPage(hello());

    Reply miss = guest().get(url).shows("Hello").wasShared();
    afterSeconds(600);
    Reply hit = guest().cookie("_ga", "1").get(url).shows("Hello").wasShared();

    assertThat(miss.header("Cache-Control")).isEqualTo("no-cache");
    assertThat(List.of(miss, hit))
        .map(reply -> reply.header("Surrogate-Control"))
        .containsOnly("max-age=3600");
    assertThat(hit.header("Age")).isEqualTo("600");
    assertThat(hit.header("Surrogate-Key"))
        .isEqualTo(miss.header("Surrogate-Key"))
        .doesNotContain("cdn0");
    assertThat(vary(hit))
        .containsExactlyInAnyOrder(
            "forwarded", "x-forwarded-host", "x-forwarded-proto", "x-member");
    guest().send("HEAD", url).wasShared();
    guest().header("If-None-Match", hit.header("ETag")).get(url).hasStatus(304).wasShared();
  }

  @Test
  void aRuleWithoutCdnIsAsBefore() {
    String url = page("plain", hello());

    for (Reply reply :
        List.of(cachedAs(url, "Hello"), guest().header("X-Member", "ann").get(url))) {
      assertThat(reply.lastingHeaders())
          .doesNotContainKeys("Surrogate-Key", "Surrogate-Control", "Cache-Control", "Vary");
    }
  }

  @Test
  void theApplicationsOwnLifetimeAndTagsStay() {
    String url =
        cdnPage(
            helloAfter(
                (request, response) -> {
                  response.setHeader("Cache-Control", "public, max-age=60");
                  response.setHeader("Surrogate-Key", "own");
                }));

    for (int round = 0; round < 2; round++) {
      Reply reply = guest().get(url).wasShared();
      assertThat(reply.header("Cache-Control")).isEqualTo("public, max-age=60");
      assertThat(reply.header("Surrogate-Control")).isEqualTo("max-age=60");
      assertThat(reply.header("Surrogate-Key")).endsWith(" own");
    }
  }

  @Test
  void aNoStoreThatTheRulePassesOverDoesNotReachTheCdn() {
    String url =
        page("overriding", helloAfter(Handler.header("Cache-Control: no-cache, no-store")));

    guest().get(url).wasShared();
    assertThat(guest().get(url).wasShared().header("Cache-Control")).isEqualTo("no-cache");
  }

  @Test
  void aSignedInReplyIsPrivateWhateverTheApplicationSays() {
    String url =
        cdnPage(
            (request, response) -> {
              boolean hadHeader = response.containsHeader("Cache-Control");
              response.setHeader("Cache-Control", "public, max-age=60");
              response.addHeader("Cache-Control", "S-MaxAge=600");
              response.setHeader("Surrogate-Control", "max-age=600");
              Handler.html(response, hadHeader + " " + response.getHeaders("Cache-Control"));
              response.flushBuffer();
            });

    Reply reply = guest().header("X-Member", "ann").get(url).wasPrivate("signed in");

    reply.shows("false [public, max-age=60, S-MaxAge=600]");
    assertThat(reply.header("Cache-Control")).isEqualTo("private, max-age=60");
    assertThat(reply.headers("Surrogate-Key")).isEmpty();
  }

  @Test
  void soIsAllThatIsNotStored() {
    guest().cookie("sso", "1").get(cdnPage(hello())).wasPrivate("cookie sso");
    guest().send("HEAD", cdnPage(hello())).wasPrivate("HEAD does not store");
    guest().get(cdnPage(helloAfter(Handler.header("Set-Cookie: a=b")))).wasPrivate("sets a cookie");
    guest()
        .get(cdnPage((request, response) -> response.sendRedirect("/")))
        .wasPrivate("status 302");
    guest()
        .header("X-Member", "ann")
        .get(cdnPage(helloAfter((request, response) -> response.reset())))
        .wasPrivate("signed in");
  }

  @Test
  void aGuestWithASessionOrACsrfCookieFillsNothing() {
    String url = cdnPage(hello());
    Browser guest = guest();
    guest.get(page("plain", helloAfter((request, response) -> request.getSession())));

    guest.get(url).wasPrivate("has a session");
    guest().cookie("XSRF-TOKEN", "1").get(url).wasPrivate("CSRF cookie");
    guest().get(url).wasShared();
  }

  @Test
  void aJspIsSharedIfItStartsNoSession() throws IOException {
    String plain = shop.jsp("cdn0", "<%@ page session='false' %>Hello");
    String starting = shop.jsp("cdn0", "Hello");

    guest().get(cdnPage(Handler.forwardTo(plain))).shows("Hello").wasShared();
    guest().get(plain).wasShared();
    guest().get(starting).wasPrivate("has a session");
    guest().get(starting).wasShared();
  }

  @Test
  void aTokenInTheBodyOrInAHeaderKeepsThePagePrivate() {
    String inBody = pageWithOwnRule(showing(request -> request.getAttribute("cspNonce")));
    String inHeader = pageWithOwnRule(hello());
    before(inBody, (request, response) -> request.setAttribute("cspNonce", Shop.newName()));
    before(
        inHeader,
        (request, response) -> {
          String nonce = Shop.newName();
          request.setAttribute("cspNonce", nonce);
          response.setHeader("Content-Security-Policy", "script-src 'nonce-" + nonce + "'");
        });

    staysPrivate(inBody, "it holds a CSRF token or nonce", "take cdn off the rule");
    staysPrivate(inHeader, "it holds a CSRF token or nonce", "take cdn off the rule");
    assertThat(cache().report().findings())
        .anyMatch(finding -> finding.id().equals("kept-from-cdn"));
  }

  @Test
  void whatACdnCannotSeeKeepsThePagePrivate() {
    staysPrivate(
        pageWithOwnRule(showing(HttpServletRequest::getRemoteAddr)),
        "the page reads the client's address",
        "dollhouse.guest.ignore=address");
    staysPrivate(
        pageWithOwnRule(showing(request -> request.getHeader("X-Forwarded-For"))),
        "the page reads the header x-forwarded-for",
        "dollhouse.guest.ignore=header:x-forwarded-for");
    staysPrivate(
        pageWithOwnRule(
            showing(request -> Collections.list(request.getHeaderNames()).contains("X-Plan"))),
        "the page reads the request's all headers",
        "Take cdn off");
  }

  @Test
  void aVisitorsAnalyticsIdStaysPrivate() {
    String url = pageWithOwnRule(Handler.cookie("_ga"));

    guest().cookie("_ga", "123").get(url).shows("123").wasPrivate("reads the cookie _ga");

    Warnings.assertOne("reads the cookie _ga");
    assertThat(vary(guest().get(url).shows("none").wasShared())).contains("cookie");
  }

  @Test
  void aFilterThatGoesByTheAddressKeepsThePagePrivateUnlessThatIsIgnored() {
    String guarded = pageWithOwnRule(hello());
    String logged = cdnPage(hello());
    before(
        guarded, (request, response) -> assertThat(request.getRemoteAddr()).isEqualTo("127.0.0.1"));
    before(logged, (request, response) -> assertThat(request.getHeader("X-Real-IP")).isNull());

    staysPrivate(guarded, "a filter reads the client's address", "dollhouse.guest.ignore=address");
    guest().get(logged).wasShared();
  }

  @Test
  void varyNamesWhatThePageItsFiltersAndItsConditionRead() {
    String url = page("conditional", showing(request -> request.getHeader("X-Plan")));
    before(
        url,
        (request, response) -> {
          if (request.getHeader("User-Agent").contains("Mobile") && request.getLocale() != null) {
            response.sendRedirect("/mobile");
          }
        });

    for (int round = 0; round < 2; round++) {
      assertThat(vary(guest().get(url).wasShared()))
          .filteredOn(name -> !name.contains("forwarded"))
          .containsExactlyInAnyOrder("x-plan", "user-agent", "cookie", "x-member");
    }
  }

  @Test
  void varyNamesWhatAFilterReadsToRewriteLinks() {
    String url =
        cdnPage((request, response) -> Handler.html(response, response.encodeURL("/a.png")));
    around(
        url,
        (request, response, chain) ->
            chain.doFilter(
                request,
                new HttpServletResponseWrapper((HttpServletResponse) response) {
                  @Override
                  public String encodeURL(String link) {
                    return "//" + ((HttpServletRequest) request).getHeader("X-Region") + link;
                  }
                }));

    for (int round = 0; round < 2; round++) {
      assertThat(vary(guest().header("X-Region", "eu").get(url).shows("//eu/a.png").wasShared()))
          .contains("x-region");
    }
  }

  @Test
  void aForwardedPrefixCannotFillThePageWithoutOne() {
    Reply reply = guest().header("X-Forwarded-Prefix", "/other").get(cdnPage(hello()));

    assertThat(vary(reply.wasShared())).contains("x-forwarded-prefix");
  }

  @Test
  void aFiltersOwnReplyIsPrivate() {
    String url = cdnPage(hello());
    around(
        url,
        (request, response, chain) ->
            ((HttpServletResponse) response).setHeader("Cache-Control", "public, max-age=60"));

    Reply reply = guest().get(url).shows("");

    assertThat(reply.header("Cache-Control")).isEqualTo("private, max-age=60");
    assertThat(reply.header("Surrogate-Control")).isEqualTo("no-store");
  }

  @Test
  void aFilterWhoseReadsCannotBeSeenKeepsThePagePrivate() throws Exception {
    var late = new Shop(container(), this::configure, true);
    try (Application application = late.application) {
      application.guest().get(late.page("cdn0", hello())).wasPrivate("a filter comes before");
      Warnings.assertOne(Shop.class.getName(), "Map StartFilter before it");
    }

    String url = pageWithOwnRule(hello());
    around(url, new ForwardedHeaderFilter());
    guest()
        .header("X-Forwarded-For", "203.0.113.9")
        .get(url)
        .wasPrivate("hides who reads the client's address");
    Warnings.assertOne("ForwardedHeaderFilter", "dollhouse.guest.ignore=address");
  }

  @Test
  void oneRequestsIdIsNotGivenToAll() {
    String url = cdnPage(hello());
    before(
        url,
        (request, response) ->
            response.setHeader("X-Request-Id", request.getHeader("X-Request-Id")));

    assertThat(guest().header("X-Request-Id", "1").get(url).wasShared().headers("X-Request-Id"))
        .isEmpty();
    assertThat(
            guest()
                .header("X-Request-Id", "2")
                .header("X-Member", "ann")
                .get(url)
                .header("X-Request-Id"))
        .isEqualTo("2");
  }

  @Test
  void aValueThatAFilterComputedIsSharedOnceItHasComeTwice() {
    String steady = cdnPage(showing(request -> TENANT.get()));
    String random = cdnPage(showing(request -> request.getAttribute("visit")));
    around(
        steady,
        (request, response, chain) -> {
          TENANT.set(request.getServerName());
          try {
            chain.doFilter(request, response);
          } finally {
            TENANT.remove();
          }
        });
    before(random, (request, response) -> request.setAttribute("visit", Shop.newName()));

    guest().get(steady).wasPrivate("not been seen twice");
    guest().get(steady).shows("127.0.0.1").wasShared();
    guest().get(steady + "?page=2").wasShared();
    guest().get(random).wasPrivate("not been seen twice");
    guest().get(random).wasPrivate("not been seen twice");
  }

  @Test
  void aValueThatAFilterLoadedTagsThePageAndEndsIt() {
    ValueCache<String, String> banners =
        cache().values("banners", Codec.text(), Duration.ofMinutes(5)).build(key -> "Sale");
    String url = cdnPage(showing(request -> request.getAttribute("banner")));
    before(url, (request, response) -> request.setAttribute("banner", banners.get("top")));
    guest().get(url);

    Reply hit = guest().get(url).shows("Sale").wasShared();
    assertThat(hit.header("Surrogate-Control")).isEqualTo("max-age=300");
    purged.clear();
    banners.invalidate("top");

    awaitPurgeOf(hit);
  }

  @Test
  void whatAFilterDoesAfterThePageCounts() {
    String cookie = pageWithOwnRule(hello());
    String control = pageWithOwnRule(hello());
    String body = pageWithOwnRule(hello());
    String varied = cdnPage(showing(request -> request.getHeader("X-Plan")));
    after(cookie, (request, response) -> response.addCookie(new Cookie("visit", "1")));
    after(control, Handler.header("Cache-Control: private"));
    after(body, (request, response) -> response.getWriter().print(" Ann"));
    after(varied, (request, response) -> response.setHeader("Vary", "Origin"));

    staysPrivate(cookie, "a filter sets the cookie visit", "stop it on these pages");
    staysPrivate(control, "a filter says private", "stop it on these pages");
    staysPrivate(body, "a filter may change its body", "Keep the filter off");
    assertThat(vary(guest().get(varied).wasShared())).contains("origin", "x-plan");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Set-Cookie: a=b", "Cache-Control: no-store", "Link: "})
  void aHeaderThatComesAfterTheTagsTakesThemBack(String line) {
    String url = cdnPage(helloAfter((request, response) -> response.setContentLength(5)));
    String etag = guest().get(url).wasShared().header("ETag");
    after(url, Handler.header(line.startsWith("Link") ? line + "x".repeat(7400) : line));

    // Nothing is committed by a reply without a body.
    Reply reply = guest().header("If-None-Match", etag).get(url).hasStatus(304);

    assertThat(String.join("", reply.wasPrivate("changed its headers").headers("Surrogate-Key")))
        .isEmpty();
  }

  @Test
  void aPageThatIsPurgedWhileItRendersIsPrivate() {
    String url =
        cdnPage(
            helloAfter(
                (request, response) -> {
                  Caching.of(request).tag("racing");
                  cache().invalidate("racing");
                }));

    guest().get(url).wasPrivate("it was purged meanwhile");
  }

  @Test
  void aStalePageIsPrivate() {
    var fails = new AtomicBoolean();
    String url =
        page(
            "stale",
            helloAfter(
                (request, response) -> {
                  if (fails.getAndSet(true)) {
                    throw new IllegalStateException("down");
                  }
                }));
    guest().get(url).wasShared();
    afterSeconds(90);

    guest().get(url).shows("Hello").wasPrivate("hit");

    Warnings.assertOne("its stale entry is served");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 6000})
  void fiveThousandTagsFitBesideOtherHeaders(int otherBytes) {
    String url =
        cdnPage(
            helloAfter(
                (request, response) -> {
                  response.setHeader("Content-Security-Policy", "x".repeat(otherBytes));
                  for (int i = 0; i < 5000; i++) {
                    Caching.of(request).tag("kind" + i % 100 + "of" + otherBytes + "/" + i);
                  }
                }));

    guest().get(url).shows("Hello").wasShared();
    Reply hit = guest().get(url).shows("Hello").wasShared();
    purged.clear();
    cache().invalidate("kind99of" + otherBytes + "/4999");

    awaitPurgeOf(hit);
  }

  @Test
  void aScheduledPurgeNeedsNoRequest() {
    Reply page =
        guest().get(cdnPage(helloAfter((request, response) -> Caching.of(request).tag("launch"))));
    purged.clear();
    cache().invalidateAt(shop.application.clock.instant().plusSeconds(60), "launch");

    afterSeconds(60);

    awaitPurgeOf(page.wasShared());
  }

  @Test
  void missesAndSignedInVisitorsAreNoFaultOfARuleWhoseHitsTheCdnServes() {
    String url = pageWithOwnRule(hello());
    Browser member = guest().header("X-Member", "ann");

    for (int i = 0; i < 1100; i++) {
      member.get(url).wasPrivate("signed in");
      cache().invalidate("page:" + url);
      guest().get(url).wasShared();
    }

    Warnings.assertNone();
    assertThat(cache().report().findings())
        .noneMatch(finding -> finding.id().equals("never-reused"));
  }
}
