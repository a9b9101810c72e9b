package dev.dollhouse.scenarios.pages;

import static dev.dollhouse.scenarios.pages.Handler.counting;
import static dev.dollhouse.scenarios.pages.Handler.header;
import static dev.dollhouse.scenarios.pages.Handler.hello;
import static dev.dollhouse.scenarios.pages.Handler.helloAfter;
import static dev.dollhouse.scenarios.pages.Handler.showing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Login;
import dev.dollhouse.scenarios.site.SignInFilter;
import dev.dollhouse.servlet.Caching;
import jakarta.servlet.http.HttpSession;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who may read and write pages. */
interface GuestScenarios extends InShop {
  /** Asserts that the visitor neither stores the counting page nor reads it. */
  private void passesBy(Browser visitor, String path, String detail) {
    visitor.get(path).shows("1").wasBypassed(detail);
    cachedAs(path, "2");
    visitor.get(path).shows("3").wasBypassed(detail);
    guest().get(path).shows("2").wasHit();
  }

  @Test
  default void aGuestHasThePageWithoutTheServletRunning() {
    cachedAs(page(counting()), "1").hasStatus(200);
  }

  @Test
  default void aPageUnderNoRuleIsLeftAlone() {
    String path = page("account", counting());

    guest().get(path).shows("1");
    assertThat(guest().get(path).shows("2").headers("Cache-Status")).isEmpty();
  }

  @Test
  default void someoneWhomALaterFilterSignsInPassesBy() {
    String path = page(counting());
    around(
        path,
        new SignInFilter(
            request -> request.getHeader("X-Badge") == null ? null : new Login("ann", "Ann")));

    passesBy(guest().header("X-Badge", "7"), path, "signed in");
  }

  @Test
  default void someoneWhomTheResolverNamesPassesBy() {
    String path = page(counting());
    before(
        path, (request, response) -> request.setAttribute("member", request.getHeader("X-Badge")));

    passesBy(guest().header("X-Badge", "7"), path, "signed in");
  }

  @Test
  default void anUnknownCookieIsNamedWithoutItsValue() {
    passesBy(guest().cookie("remember-me", "secret"), page(counting()), "cookie remember-me");
  }

  @ParameterizedTest
  @CsvSource({
    "authorization, Basic YW5uOnNlY3JldA==",
    "authorization, Bearer secret",
    "Range, bytes=0-0",
    "If-Match, *",
    "If-Unmodified-Since, 'Fri, 01 Mar 2030 12:00:00 GMT'"
  })
  default void credentialsAndPartialRequestsPassBy(String header, String value) {
    passesBy(guest().header(header, value), page(counting()), "header " + header);
  }

  @Test
  default void anUpgradePassesBy() throws Exception {
    String path = page(hello());
    cachedAs(path, "Hello");

    assertThat(shop().application.wire(path, "Upgrade: websocket", "Connection: upgrade"))
        .contains("fwd=bypass; detail=\"header Upgrade\"", "Hello");
  }

  @Test
  default void aClientCertificatePassesBy() throws Exception {
    var trusted = TrustManagerFactory.getInstance("PKIX");
    trusted.init((KeyStore) null);
    X509Certificate[] anyChain =
        ((X509TrustManager) trusted.getTrustManagers()[0]).getAcceptedIssuers();
    String path = page(counting());
    before(
        path,
        (request, response) -> {
          if (request.getHeader("X-Badge") != null) {
            request.setAttribute("jakarta.servlet.request.X509Certificate", anyChain);
          }
        });

    passesBy(guest().header("X-Badge", "7"), path, "a client certificate");
  }

  @Test
  default void aSessionWithDataPassesBy() {
    Browser shopper = guest();
    shopper.get(
        page(
            "account",
            helloAfter((request, response) -> request.getSession().setAttribute("cart", "tea"))));

    passesBy(shopper, page(counting()), "the session holds data: cart");
  }

  @Test
  default void aRequestThatSaysNoStorePassesBy() {
    passesBy(
        guest().header("Cache-Control", "No-Store"), page(counting()), "the request says no-store");
  }

  @Test
  default void aRequestThatFailsTheConditionPassesBy() {
    passesBy(
        guest().header("X-Preview", "1"),
        page("conditional", counting()),
        "the rule's condition is false");
  }

  @Test
  default void aFilterMayOptOut() {
    String path = page(counting());
    before(
        path,
        (request, response) -> {
          if (request.getHeader("X-Preview") != null) {
            Caching.of(request).bypass();
          }
        });

    passesBy(guest().header("X-Preview", "1"), path, "the application opted out");
  }

  @Test
  default void aRuleAllowsOnlyItsParameters() {
    String path = page("paged", showing(request -> request.getParameter("page")));

    cachedAs(path + "?page=2&sort=name", "2");
    cachedAs(path + "?page=3", "3");
    guest().get(path + "?page=3&utm_source=mail").shows("3").wasHit();
    guest().get(path + "?page=3&q=secret").shows("3").wasBypassed("parameter q");
  }

  @Test
  default void aRuleMayCacheOnlyTheFirstPage() {
    String path = page("first", counting());

    cachedAs(path, "1");
    guest().get(path + "?page=2").shows("2").wasBypassed("parameter page");
  }

  @Test
  default void anOddParameterNameStaysInsideTheDetail() {
    guest()
        .get(page("first", hello()) + "?a%22%0D%0A%C3%A9=1")
        .shows("Hello")
        .wasBypassed("parameter a????");
  }

  @Test
  default void aLongUrlPassesBy() {
    String path = page(counting());

    cachedAs(path + "?q=" + "a".repeat(3598), "1");
    guest().get(path + "?q=" + "a".repeat(3599)).shows("2").wasBypassed("the URL is too long");
  }

  @Test
  default void aNewEmptySessionIsStoredWithoutItsCookie() {
    String path = page(counting((request, response) -> request.getSession()));
    Browser first = guest();

    first.get(path).shows("1").wasStored();
    assertThat(first.sessionId()).isNotNull();
    assertThat(guest().get(path).shows("1").wasHit().headers("Set-Cookie")).isEmpty();
    first.get(path).shows("1").wasHit();
  }

  @Test
  default void aNoticeAfterARedirectIsShownOnceToItsGuest() {
    String home =
        page(
            showing(
                request -> {
                  HttpSession session = request.getSession(false);
                  Object notice = session == null ? null : session.getAttribute("notice");
                  if (notice == null) {
                    return "Home";
                  }
                  session.removeAttribute("notice");
                  return notice;
                }));
    String form =
        page(
            "account",
            (request, response) -> {
              request.getSession().setAttribute("notice", "Thanks");
              response.sendRedirect("/shop" + home);
            });
    cachedAs(home, "Home");
    Browser sender = guest();

    sender.send("POST", form).hasStatus(302);
    guest().get(home).shows("Home").wasHit();
    sender.get(home).shows("Thanks").wasBypassed("the session holds data: notice");
    sender.get(home).shows("Home");
    sender.get(home).shows("Home").wasHit();
    guest().get(home).shows("Home").wasHit();
  }
}
