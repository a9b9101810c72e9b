package dev.dollhouse.scenarios.pages;

import static dev.dollhouse.scenarios.pages.Handler.counting;
import static dev.dollhouse.scenarios.pages.Handler.header;
import static dev.dollhouse.scenarios.pages.Handler.helloAfter;
import static dev.dollhouse.scenarios.pages.Handler.html;
import static dev.dollhouse.scenarios.pages.Handler.showing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.servlet.Caching;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Replies that are sent as they are and not stored, each with its reason. */
interface RefusalScenarios extends InShop {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Cache-Control: private | the response says private
      Cache-Control: max-age=60, PRIVATE | the response says private
      Cache-Control: no-store | the response says no-store
      Cache-Control: no-cache | the response says no-cache
      Pragma: no-cache | the response says no-cache
      Vary: * | the response says Vary: *
      Cache-Control: max-age=0 | the response has expired already
      Cache-Control: max-age=60, s-maxage=0 | the response has expired already
      Expires: Thu, 01 Jan 1970 00:00:00 GMT | the response has expired already
      Expires: 0 | the response has expired already
      Set-Cookie: visit=1 | the page sets a cookie
      """)
  default void aHeaderKeepsThePageOut(String line, String detail) {
    Reply reply = neverStored(page(counting(header(line))), detail).shows("2");

    assertThat(reply.headers(line.substring(0, line.indexOf(':')))).hasSize(1);
  }

  @Test
  default void aPageThatAddsACookieIsNotStored() {
    String path =
        page(
            (request, response) -> {
              html(response, "Hello");
              response.addCookie(new Cookie("visit", "1"));
            });

    assertThat(neverStored(path, "the page sets a cookie").shows("Hello").header("Set-Cookie"))
        .startsWith("visit=1");
  }

  @Test
  default void aPageThatFillsANewSessionIsNotStored() {
    String path =
        page(counting((request, response) -> request.getSession().setAttribute("cart", "tea")));

    neverStored(path, "it changes the session").shows("2");
  }

  @Test
  default void aPageThatSignsSomeoneInIsNotStored() {
    String signingIn =
        page(
            (request, response) -> {
              request.setAttribute("member", "ann");
              html(response, "Hello Ann");
            });

    neverStored(signingIn, "signed in").shows("Hello Ann");
  }

  @Test
  default void aControllerMayOptOut() {
    neverStored(
            page(counting((request, response) -> Caching.of(request).skipPage())),
            "the application opted out")
        .shows("2");
    neverStored(
            page(counting((request, response) -> Caching.of(request).bypass())),
            "the application opted out")
        .shows("2");
  }

  @ParameterizedTest
  @ValueSource(ints = {201, 301, 302, 403, 404, 500})
  default void onlyStatus200IsStored(int status) {
    neverStored(
            page(counting((request, response) -> response.setStatus(status))), "status " + status)
        .hasStatus(status)
        .shows("2");
  }

  @Test
  default void theContainersErrorPageIsNotStored() {
    String path =
        page(
            "statuses",
            (request, response) -> {
              html(response, "Half a page");
              response.sendError(404, "No such tea");
            });

    assertThat(
            neverStored(path, "the container writes the reply for status 404")
                .hasStatus(404)
                .text())
        .contains("No such tea")
        .doesNotContain("Half a page");
  }

  @Test
  default void theContainersRedirectIsNotStored() {
    String path = page("statuses", (request, response) -> response.sendRedirect("/shop/new", 301));

    assertThat(
            neverStored(path, "the container writes the reply for status 301")
                .hasStatus(301)
                .header("Location"))
        .endsWith("/shop/new");
  }

  @Test
  default void aFailureStoresNoPartOfThePage() {
    var broken = new AtomicBoolean(true);
    String path =
        page(
            (request, response) -> {
              html(response, "Half");
              if (broken.get()) {
                throw new IllegalStateException("broken on purpose");
              }
              html(response, " and half");
            });

    assertThat(guest().get(path).hasStatus(500).text()).doesNotStartWith("Half");
    broken.set(false);
    cachedAs(path, "Half and half");
  }

  @Test
  default void aFailureThatAFilterAnswersSaysSo() {
    String path =
        page(
            (request, response) -> {
              throw new IllegalStateException("broken on purpose");
            });
    around(
        path,
        (request, response, chain) -> {
          try {
            chain.doFilter(request, response);
          } catch (IllegalStateException e) {
            html((HttpServletResponse) response, "Sorry");
          }
        });

    neverStored(path, "the application failed").shows("Sorry");
  }

  @Test
  default void aPageWithAHoleIsNotStoredButItsBlocksAre() {
    var renders = new AtomicInteger();
    String path =
        page(
            (request, response) -> {
              shop()
                  .thymeleaf(
                      "<cache:fragment ttl='1h'>Menu <cache:hole>[[${n}]]</cache:hole></cache:fragment>",
                      Map.of("n", renders.incrementAndGet()))
                  .handle(request, response);
              html(response, " hits=" + Caching.of(request).hits());
            });

    neverStored(path, "the page has a hole").shows("Menu 2 hits=1");
  }

  @Test
  default void aLinkWithTheSessionIdIsNotStored() {
    String path =
        page(
            (request, response) -> {
              request.getSession();
              html(response, response.encodeURL("/shop/cart"));
            });

    assertThat(neverStored(path, "its links hold the session id").text()).contains(";jsessionid=");
    Warnings.assertAtMostOne();
  }

  @Test
  default void aPageThatShowsTheSessionIdIsNotStored() {
    neverStored(page(showing(request -> request.getSession().getId())), "it holds the session id");
    Warnings.assertAtMostOne();
  }

  @Test
  default void aReplyWithTrailersIsNotStored() throws IOException {
    String path =
        page(
            counting(
                (request, response) -> response.setTrailerFields(() -> Map.of("Checksum", "1"))));

    assertThat(shop().application.wire(path))
        .contains("detail=\"the response has trailers\"", "Checksum: 1");
  }

  @Test
  default void aBodyShorterThanItsLengthIsNotStored() {
    var length = new AtomicInteger(100);
    String path = page(helloAfter((request, response) -> response.setContentLength(length.get())));
    around(
        path,
        (request, response, chain) -> {
          chain.doFilter(request, response);
          if (length.get() == 100) {
            response.getWriter().print(" ".repeat(95));
          }
        });

    guest().get(path).wasNotStored("the body is not as long as Content-Length says");
    length.set(5);
    cachedAs(path, "Hello");
  }

  @Test
  default void aPageThatRemovesAHeaderIsNotStored() {
    String path =
        page(counting((request, response) -> response.setHeader("X-Frame-Options", null)));
    before(path, header("X-Frame-Options: DENY"));

    neverStored(path, "the page removes a header").shows("2");
  }

  @Test
  default void aReplySentAroundTheFilterIsNotStored() {
    var kept = new AtomicReference<HttpServletResponse>();
    var renders = new AtomicInteger();
    String path =
        page(
            (request, response) -> {
              kept.get().getOutputStream().print(renders.incrementAndGet());
              kept.get().flushBuffer();
            });
    before(path, (request, response) -> kept.set(response));

    guest().get(path).shows("1");
    guest().get(path).shows("2");
  }

  @Test
  default void textWrittenAroundTheFilterIsNotLostToAnEmptyPage() {
    var kept = new AtomicReference<HttpServletResponse>();
    String path = page((request, response) -> html(kept.get(), "Hello"));
    before(path, (request, response) -> kept.set(response));

    neverStored(path, "the response was sent around the filter").shows("Hello");
  }

  @Test
  default void aBlockThatCannotBeStoredGivesItsCause() throws IOException {
    String path =
        shop()
            .jsp(
                "plain",
                "<cache:fragment ttl='1h'>${pageContext.session.setAttribute('cart', 'tea')}Hello</cache:fragment>");

    assertThat(guest().get(path).shows("Hello").header("Cache-Status"))
        .contains("fwd=miss; detail=", "session");
    Warnings.assertAtMostOne();
  }

  @Test
  default void aPageThatCatchesTheFailureOfABlockIsNotStored() throws IOException {
    String path =
        shop()
            .jsp(
                "plain",
                """
        <% try { %><cache:fragment ttl="1h">${1 mod 0}</cache:fragment>
        <% } catch (RuntimeException e) { %>Sorry<% } %>""");

    neverStored(path, "a part of the page cannot be stored").shows("Sorry");
  }
}
