package dev.dollhouse.scenarios.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Controller;
import dev.dollhouse.scenarios.site.OnSite;
import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.springframework.security.web.csrf.DefaultCsrfToken;

/** Secrets that belong to one visitor or one response, inside blocks that everyone shares. */
interface TokenScenarios extends OnSite {
  @Test
  default void twoVisitorsSubmitASharedFormEachWithTheirOwnToken() {
    Controller guarded =
        request -> {
          String token = (String) request.getSession().getAttribute("token");
          request.setAttribute("_csrf", new DefaultCsrfToken("X-CSRF-TOKEN", "_csrf", token));
          return Map.of("accepted", token.equals(request.getParameter("_csrf")));
        };
    List<Visitor> visitors = List.of(user("ann"), user("ben"), guest(), guest());
    visitors.forEach(visitor -> visitor.session("token", UUID.randomUUID().toString()));

    guest().session("token", "first-visitor").get("tokens/form", guarded).wasMiss();

    for (Visitor visitor : visitors) {
      String token = visitor.get("tokens/form").wasHit().find("name=\"_csrf\" value=\"(.+?)\"");
      assertThat(visitor.send("POST", "tokens/form?_csrf=" + token).html()).endsWith("true");
    }
    assertThat(guest().session("token", "t").send("POST", "tokens/form?_csrf=x").html())
        .endsWith("false");
  }

  @Test
  default void aNonceInAnInnerBlockIsThatOfItsOwnResponse() {
    Visitor ann = user("ann");

    List<Page> pages =
        List.of(
            ann.get("tokens/nonce").wasMiss(),
            ann.get("tokens/nonce").wasHit(),
            guest().get("tokens/nonce").wasHit());

    for (Page page : pages) {
      String nonce = page.find("<script nonce=\"(.+?)\">");
      assertThat(page.headers("Content-Security-Policy"))
          .containsExactly("script-src 'nonce-" + nonce + "'");
    }
  }

  @Test
  default void aSessionIdInALinkReachesNobodyElse() {
    for (Visitor cookieless : List.of(guest(), guest())) {
      Page page = cookieless.get("tokens/link", TokenScenarios::startSession);
      page.shows(link(";jsessionid=" + cookieless.sessionId()));
    }

    guest().session("cart", "1").get("tokens/link").shows(link(""));
    guest().session("cart", "2").get("tokens/link").shows(link("")).wasHit();
    Warnings.assertAtMostOne();
  }

  @Test
  default void aClientWithoutCookiesKeepsItsSessionIdInALinkThatOthersCached() {
    guest().session("cart", "1").get("tokens/link", TokenScenarios::startSession).shows(link(""));

    Visitor cookieless = guest();
    Page page = cookieless.get("tokens/link");

    page.shows(link(";jsessionid=" + cookieless.sessionId()));
    Warnings.assertAtMostOne();
  }

  @Test
  default void outputThatHoldsASessionIdIsNotStored() {
    for (Visitor visitor : List.of(guest().session("cart", "1"), guest().session("cart", "1"))) {
      for (int visit = 0; visit < 2; visit++) {
        String printed = visitor.get("tokens/session-id").hadHits(0).find("id=(\\S+)");
        assertThat(visitor.sessionId()).startsWith(printed);
      }
    }
    Warnings.assertAtMostOne();
  }

  private static Map<String, ?> startSession(HttpServletRequest request) {
    request.getSession();
    return Map.of();
  }

  private static String link(String pathParameter) {
    return "<a href=\"/shop/cart" + pathParameter + "\">Cart</a>";
  }
}
