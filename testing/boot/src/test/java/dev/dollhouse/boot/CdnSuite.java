package dev.dollhouse.boot;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.shop.Products;
import dev.dollhouse.scenarios.pages.Browser;
import dev.dollhouse.scenarios.pages.Reply;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.spi.Cdn;
import dev.dollhouse.testservers.Await;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.security.web.util.matcher.IpAddressMatcher;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/** The shop, with Spring Security and Hibernate, behind a CDN that is a bean. */
abstract class CdnSuite extends InShop {
  private final Set<String> purged = ConcurrentHashMap.newKeySet();

  /** Returns {@code Tomcat} or {@code Jetty}. */
  abstract String server();

  /** Returns who reads the proxy's headers: {@code native} or {@code framework}. */
  abstract String strategy();

  private static RouterFunction<ServerResponse> routes() {
    return RouterFunctions.route()
        .GET("/ping", request -> ServerResponse.ok().body("pong"))
        .build();
  }

  /** Lets only one network see a brand. */
  @Order(Ordered.HIGHEST_PRECEDENCE)
  static final class OfficeOnly extends OncePerRequestFilter {
    @Override
    protected void doFilterInternal(
        HttpServletRequest request, HttpServletResponse response, FilterChain chain)
        throws IOException, ServletException {
      if (request.getRequestURI().endsWith("/brands/9")
          && !new IpAddressMatcher("203.0.113.0/24").matches(request)) {
        response.setStatus(403);
      } else {
        chain.doFilter(request, response);
      }
    }
  }

  @Test
  void aPageThatAFilterGuardsByAddressIsPrivate() {
    shop.guest().header("X-Forwarded-For", "198.51.100.1").get("/brands/9").hasStatus(403);

    shop.guest()
        .header("X-Forwarded-For", "203.0.113.1")
        .get("/brands/9")
        .hasStatus(200)
        .wasPrivate("a filter reads the client's address");

    Warnings.assertOne("dollhouse.guest.ignore=address");
  }

  @Test
  void aForwardedHostCannotFillThePageOfTheRealOne() {
    Reply reply = shop.guest().header("X-Forwarded-Host", "other.test").get("/catalog").wasShared();

    assertThat(String.join(",", reply.headers("Vary"))).containsIgnoringCase("X-Forwarded-Host");
  }

  @Override
  RunningShop start() {
    var started =
        new RunningShop(
            server(),
            beans -> {
              beans.registerBean(Cdn.class, () -> purged::addAll);
              beans.registerBean("routes", RouterFunction.class, CdnSuite::routes);
              beans.registerBean(OfficeOnly.class);
            },
            "--dollhouse.pages=/* 1h cdn",
            "--server.forward-headers-strategy=" + strategy(),
            "--server.compression.enabled=true");
    // Other tests' classes have thread-locals with initial values, which are new to the first page.
    started.guest().get("/cases/role");
    return started;
  }

  @ParameterizedTest
  @ValueSource(strings = {"/catalog", "/products/1", "/brands/1"})
  void aGuestsPageIsSharedWithSpringSecuritysOtherHeaders(String url) {
    for (int round = 0; round < 2; round++) {
      Reply reply =
          shop.guest()
              .header("X-Forwarded-For", "203.0.113." + round)
              .header("Accept-Encoding", "gzip")
              .get(url)
              .wasShared();

      assertThat(reply.header("Cache-Control")).isEqualTo("no-cache");
      assertThat(reply.header("X-Frame-Options")).isEqualTo("DENY");
      assertThat(reply.lastingHeaders()).doesNotContainKeys("Pragma", "Expires", "Set-Cookie");
      assertThat(reply.header("Vary"))
          .containsIgnoringCase("Authorization")
          .doesNotContainIgnoringCase("Cookie", "User-Agent");
    }
  }

  @Test
  void aPageInOneLanguageNamesNoVisitorsLanguage() {
    for (String language : List.of("de", "fr")) {
      Reply reply = shop.guest().header("Accept-Language", language).get("/cases/role").wasShared();

      assertThat(reply.header("Content-Type")).isEqualToIgnoringCase("text/html;charset=UTF-8");
      assertThat(reply.headers("Content-Language").contains(language))
          .isEqualTo(reply.header("Vary").toLowerCase(Locale.ROOT).contains("accept-language"));
    }
    assertThat(
            shop.guest().header("Accept-Language", "de").get("/catalog").header("Content-Language"))
        .isEqualTo("de");
  }

  @Test
  void aSignedInReplyKeepsItsNoStore() {
    Browser ben = shop.guest();
    RunningShop.signIn(ben, "username=ben");

    for (Browser user : List.of(ben, shop.basic("ben"))) {
      assertThat(user.get("/catalog").wasPrivate("signed in").header("Cache-Control"))
          .isEqualTo("private, no-cache, no-store, max-age=0, must-revalidate");
    }
  }

  @Test
  void aFormIsPrivate() {
    Browser guest = shop.guest();
    guest.get("/order").wasPrivate("CSRF token");

    assertThat(guest.get("/order").wasPrivate("CSRF token").header("Cache-Control"))
        .contains("no-store");
    Warnings.assertOne("page /* has a page that the CDN may not keep", "CSRF token");
  }

  @Test
  void anEditPurgesItsPageAndNoOther() {
    Await.until("the cache has been cleared there", cache.engine().cdn()::isIdle);
    List<String> edited = tagsOf("/products/5");
    List<String> other = tagsOf("/products/75");
    purged.clear();

    new TransactionTemplate(shop.bean(PlatformTransactionManager.class))
        .executeWithoutResult(
            status -> shop.bean(Products.class).findById(5L).orElseThrow().setName("Sencha"));

    Await.until("the page is purged", () -> !Collections.disjoint(purged, edited));
    assertThat(purged).doesNotContainAnyElementsOf(other);
  }

  private List<String> tagsOf(String url) {
    return List.of(shop.guest().get(url).wasShared().header("Surrogate-Key").split(" "));
  }
}
