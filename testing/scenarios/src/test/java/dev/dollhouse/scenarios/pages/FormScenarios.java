package dev.dollhouse.scenarios.pages;

import static dev.dollhouse.scenarios.pages.Handler.forwardTo;
import static dev.dollhouse.scenarios.pages.Handler.html;
import static dev.dollhouse.scenarios.pages.Handler.showing;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Warnings;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Pages with a token, which each guest has their own of. */
interface FormScenarios extends InShop {
  /** Has a filter give the page a token, which is the request's {@code X-Token} header. */
  private String withToken(String path) {
    before(
        path,
        (request, response) -> request.setAttribute("csrfToken", request.getHeader("X-Token")));
    return path;
  }

  private Browser holding(String token) {
    return guest().header("X-Token", token);
  }

  @Test
  default void aTokenIsFilledInTheBodyAndInHeaders() {
    String text = "Grüße 世界 ".repeat(100);
    String path =
        withToken(
            page(
                (request, response) -> {
                  response.setHeader("X-Csrf", "token=" + request.getAttribute("csrfToken"));
                  html(response, text + request.getAttribute("csrfToken"));
                }));

    Reply miss = holding("first-token").get(path).shows(text + "first-token").wasStored();
    Reply hit =
        holding("the-second-token")
            .header("Accept-Encoding", "gzip")
            .header("If-None-Match", "*")
            .get(path)
            .hasStatus(200)
            .shows(text + "the-second-token")
            .wasHit();

    assertThat(miss.header("X-Csrf")).isEqualTo("token=first-token");
    assertThat(hit.header("X-Csrf")).isEqualTo("token=the-second-token");
    assertThat(hit.lastingHeaders()).doesNotContainKey("ETag");
    assertThat(hit.header("Content-Encoding")).isEqualTo("gzip");
  }

  private Browser zipping(String token) {
    return holding(token).header("Accept-Encoding", "gzip, br");
  }

  private static String forms(Object token) {
    return ("<p>Grüße</p><input value='" + token + "'>").repeat(100);
  }

  /** Adds a page of {@link #forms}, which takes a step first. */
  private String formsAfter(Handler step) {
    return withToken(
        page(
            (request, response) -> {
              step.handle(request, response);
              html(response, forms(request.getAttribute("csrfToken")));
            }));
  }

  @Test
  default void aPageWithTokensIsCompressedWhateverTheirLength() {
    String path = formsAfter((request, response) -> {});
    Reply miss = zipping("first-token").get(path).shows(forms("first-token")).wasStored();
    assertThat(miss.header("Content-Encoding")).isEqualTo("gzip");

    for (String token : List.of("other-token", "x", "long".repeat(200), "third-token")) {
      Reply hit = zipping(token).get(path).shows(forms(token)).wasHit();
      Reply head = zipping(token).send("HEAD", path).shows("").wasHit();
      Reply plain = holding(token).get(path).shows(forms(token)).wasHit();

      assertThat(hit.header("Content-Encoding")).isEqualTo("gzip");
      assertThat(hit.header("Content-Length")).isEqualTo("" + hit.response().body().length);
      assertThat(head.lastingHeaders()).isEqualTo(hit.lastingHeaders());
      assertThat(plain.lastingHeaders()).doesNotContainKeys("Content-Encoding", "ETag");
      assertThat(plain.header("Vary")).contains("Accept-Encoding").isEqualTo(hit.header("Vary"));
    }
  }

  @Test
  default void theSizeOfAReplySaysNothingOfItsToken() {
    String path =
        withToken(
            page(
                showing(
                    request ->
                        request.getParameter("q") + forms(request.getAttribute("csrfToken")))));
    String url = path + "?q=a-guess-at-the-token";

    Reply right = zipping("a-guess-at-the-token").get(url).wasStored();
    Reply wrong = zipping("Zq81-xW0pL4_vB7nKd2s").get(url).wasHit();

    assertThat(right.response().body()).hasSameSizeAs(wrong.response().body()).hasSizeLessThan(300);
  }

  @Test
  default void aPageThatHoldsTheSessionIdIsNotCompressed() {
    for (String token : List.of("csrfToken", "none")) {
      String path =
          withToken(
              page(
                  showing(
                      request ->
                          request.getSession().getId() + forms(request.getAttribute(token)))));

      Reply reply = zipping("first-token").get(path);

      assertThat(reply.header("Cache-Status")).contains("it holds the session id");
      assertThat(reply.lastingHeaders()).doesNotContainKey("Content-Encoding");
    }
  }

  @Test
  default void tokensFarApartAreCompressedInAnyCharsetAndEscaping() {
    String gap = "世界の椅子 ".repeat(5000);
    for (String name : List.of("UTF-8", "Shift_JIS", "ISO-2022-JP")) {
      UnaryOperator<String> text =
          token -> String.join(gap, token, URLEncoder.encode(token, UTF_8), token);
      String path =
          withToken(
              page(
                  (request, response) -> {
                    response.setContentType("text/html;charset=" + name);
                    response.getWriter().print(text.apply("" + request.getAttribute("csrfToken")));
                  }));
      zipping("first-token").get(path).wasStored();

      for (String token : List.of("a+b/c=d", "abcdefg")) {
        Reply hit = zipping(token).get(path).wasHit();

        assertThat(hit.header("Content-Encoding")).isEqualTo("gzip");
        assertThat(new String(hit.bytes(), Charset.forName(name))).isEqualTo(text.apply(token));
      }
    }
  }

  @Test
  default void aPageWithTokensIsNotCompressedIfItsHeadersForbidIt() {
    for (String line : List.of("ETag: \"strong\"", "Cache-Control: no-transform")) {
      String path = formsAfter(Handler.header(line));
      zipping("first-token").get(path).wasStored();

      Reply hit = zipping("other-token").get(path).shows(forms("other-token")).wasHit();

      assertThat(hit.lastingHeaders()).doesNotContainKey("Content-Encoding");
    }
  }

  @Test
  default void aFilterThatTakesTheBodyGetsItPlainWithItsTokens() {
    String path = formsAfter((request, response) -> {});
    around(
        path,
        (request, response, chain) -> {
          request.setAttribute("csrfToken", ((HttpServletRequest) request).getHeader("X-Token"));
          new Compression().doFilter(request, response, chain);
        });

    zipping("first-token").get(path).shows(forms("first-token")).wasStored();
    zipping("other-token").get(path).shows(forms("other-token")).wasHit();
  }

  @Test
  default void aFilterCanAddToAPageWithTokens() {
    String path = formsAfter((request, response) -> {});
    around(
        path,
        (request, response, chain) -> {
          request.setAttribute("csrfToken", ((HttpServletRequest) request).getHeader("X-Token"));
          chain.doFilter(request, response);
          response.getWriter().print("<footer>");
        });

    zipping("first-token").get(path).shows(forms("first-token") + "<footer>").wasStored();
    zipping("other-token").get(path).shows(forms("other-token") + "<footer>").wasHit();
  }

  @Test
  default void aPageWithANonceOnlyInAHeaderIsCompressedAndHasNoValidator() {
    String path =
        withToken(
            page(
                (request, response) -> {
                  response.setHeader("X-Csrf", "" + request.getAttribute("csrfToken"));
                  html(response, forms(""));
                }));
    zipping("first-token").get(path).wasStored();

    Reply hit = zipping("other-token").header("If-None-Match", "*").get(path).shows(forms(""));

    assertThat(hit.wasHit().header("X-Csrf")).isEqualTo("other-token");
    assertThat(hit.lastingHeaders()).containsKey("Content-Encoding").doesNotContainKey("ETag");
  }

  @Test
  default void aDeclaredLengthFollowsTheToken() {
    String path =
        withToken(
            page(
                (request, response) -> {
                  byte[] body = ("<" + request.getAttribute("csrfToken") + ">").getBytes(UTF_8);
                  response.setContentLength(body.length);
                  response.getOutputStream().write(body);
                }));

    holding("first-token").get(path).shows("<first-token>").wasStored();
    holding("the-second-token").get(path).shows("<the-second-token>").wasHit();
  }

  @Test
  default void aTokenInsideABlockIsFilled() {
    Handler view =
        shop().thymeleaf("<p cache:ttl='1h'>[[${csrfToken}]]</p>[[${csrfToken}]]", Map.of());

    for (String path : List.of(withToken(page(view)), withToken(page(view)))) {
      holding("first-token").get(path).shows("<p>first-token</p>first-token").wasStored();
      holding("second-token").get(path).shows("<p>second-token</p>second-token").wasHit();
    }
  }

  @Test
  default void aJspFormHasTheTokenOfEachSession() throws Exception {
    String path =
        page(forwardTo(shop().jsp("WEB-INF", "<form><input value='${csrfToken}'></form>")));
    var sessions = new AtomicInteger();
    before(
        path,
        (request, response) -> {
          HttpSession session = request.getSession();
          if (session.isNew()) {
            session.setAttribute("csrfToken", "token-number-" + sessions.incrementAndGet());
          }
          request.setAttribute("csrfToken", session.getAttribute("csrfToken"));
        });
    Browser first = guest();
    Browser second = guest();

    first.get(path).shows("<form><input value='token-number-1'></form>").wasStored();
    second.get(path).shows("<form><input value='token-number-2'></form>").wasHit();
    first.get(path).shows("<form><input value='token-number-1'></form>").wasHit();
    assertThat(second.sessionId()).isNotNull().isNotEqualTo(first.sessionId());
  }

  private void isRenderedForEach(String path) {
    for (String token : List.of("first-token", "second-token", "third-token")) {
      Reply reply = holding(token).get(path).hasStatus(200).shows(token.toUpperCase(Locale.ROOT));
      assertThat(reply.header("Cache-Status"))
          .contains("fwd=miss; detail=")
          .doesNotContain(token, "failed");
    }
    Warnings.assertAtMostOne();
  }

  @Test
  default void aPageThatAltersItsTokenIsRightAndNotStored() {
    isRenderedForEach(
        withToken(
            page(
                showing(
                    request ->
                        request.getAttribute("csrfToken").toString().toUpperCase(Locale.ROOT)))));
  }

  @Test
  default void aJspThatAltersItsTokenIsRightAndNotStored() throws Exception {
    isRenderedForEach(
        withToken(page(forwardTo(shop().jsp("WEB-INF", "${csrfToken.toUpperCase()}")))));
  }

  @Test
  default void aTokenThatIsAlteredForAHeaderIsRight() {
    String path =
        withToken(
            page(
                (request, response) -> {
                  String altered =
                      request.getAttribute("csrfToken").toString().toUpperCase(Locale.ROOT);
                  response.addHeader("X-Csrf", altered);
                  html(response, altered);
                }));

    assertThat(holding("a-token").get(path).shows("A-TOKEN").header("X-Csrf")).isEqualTo("A-TOKEN");
    Warnings.assertAtMostOne();
  }

  @Test
  default void aPageThatTurnsOutPrivateHasTheRealToken() {
    String path =
        withToken(
            page(
                (request, response) -> {
                  Object token = request.getAttribute("csrfToken");
                  html(response, token);
                  response.setHeader("Cache-Control", "private");
                  response.flushBuffer();
                  html(response, " " + token);
                }));

    holding("first-token")
        .get(path)
        .shows("first-token first-token")
        .wasNotStored("the response says private");
  }

  @Test
  default void aRedirectHasTheRealToken() {
    String path =
        withToken(
            page(
                (request, response) ->
                    response.sendRedirect("/shop/next?t=" + request.getAttribute("csrfToken"))));

    assertThat(holding("first-token").get(path).hasStatus(302).header("Location"))
        .endsWith("/shop/next?t=first-token");
  }

  @Test
  default void aNonceMatchesThePolicyThatAFilterSent() {
    String path = page(showing(request -> request.getAttribute("cspNonce")));
    before(
        path,
        (request, response) -> {
          String nonce = UUID.randomUUID().toString();
          request.setAttribute("cspNonce", nonce);
          response.setHeader("Content-Security-Policy", "script-src 'nonce-" + nonce + "'");
        });

    for (Reply reply : List.of(guest().get(path).wasStored(), guest().get(path).wasHit())) {
      assertThat(reply.header("Content-Security-Policy"))
          .isEqualTo("script-src 'nonce-" + reply.text() + "'");
    }
  }

  @Test
  default void aTokenThatTheServletMakesItselfIsNeverShared() throws Exception {
    String view = shop().jsp("WEB-INF", "${csrfToken}");
    String path =
        page(
            (request, response) -> {
              request.setAttribute("csrfToken", UUID.randomUUID().toString());
              forwardTo(view).handle(request, response);
            });
    String first = guest().get(path).wasNotStored("it makes its own `csrfToken`").text();

    assertThat(guest().get(path).text()).hasSameSizeAs(first).hasSize(36).isNotEqualTo(first);
    Warnings.assertAtMostOne();
  }
}
