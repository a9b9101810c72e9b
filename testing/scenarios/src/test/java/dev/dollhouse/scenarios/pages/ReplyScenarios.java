package dev.dollhouse.scenarios.pages;

import static dev.dollhouse.scenarios.pages.Handler.counting;
import static dev.dollhouse.scenarios.pages.Handler.header;
import static dev.dollhouse.scenarios.pages.Handler.hello;
import static dev.dollhouse.scenarios.pages.Handler.helloAfter;
import static dev.dollhouse.scenarios.pages.Handler.html;
import static dev.dollhouse.scenarios.pages.Handler.showing;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a hit sends. */
interface ReplyScenarios extends InShop {
  String LONG_TEXT = "Grüße, 世界 🍵.".repeat(1000);

  private String longPage() {
    return page(showing(request -> LONG_TEXT));
  }

  private Browser gzipping() {
    return guest().header("Accept-Encoding", "gzip, deflate, br");
  }

  @Test
  default void aHitHasTheHeadersOfItsMissOnceEach() {
    String path =
        page(
            helloAfter(
                (request, response) -> {
                  response.setHeader("X-Frame-Options", "SAMEORIGIN");
                  response.addHeader("Link", "</a.css>; rel=preload");
                  response.addHeader("Link", "</b.css>; rel=preload");
                  response.setIntHeader("X-Total", 1);
                  response.setIntHeader("X-Total", 2);
                  response.setDateHeader("Last-Modified", 86_400_000);
                  response.setLocale(Locale.GERMANY);
                }));
    before(
        path,
        (request, response) -> {
          response.addHeader("X-Frame-Options", "DENY");
          response.addHeader("X-Content-Type-Options", "nosniff");
        });
    Reply miss = guest().get(path).wasStored();
    Reply hit = guest().get(path).shows("Hello").wasHit();

    assertThat(hit.lastingHeaders()).isEqualTo(miss.lastingHeaders());
    assertThat(hit.header("X-Frame-Options")).isEqualTo("SAMEORIGIN");
    assertThat(hit.header("X-Content-Type-Options")).isEqualTo("nosniff");
    assertThat(hit.header("X-Total")).isEqualTo("2");
    assertThat(hit.header("Content-Language")).isEqualTo("de-DE");
    assertThat(hit.headers("Link")).hasSize(2);
  }

  @Test
  default void aFiltersHeadersAndCookiesAreEachVisitorsOwn() {
    String path = page(hello());
    var visits = new AtomicInteger();
    before(
        path,
        (request, response) -> {
          response.setIntHeader("X-Visit", visits.incrementAndGet());
          response.addCookie(new Cookie("visit", visits.toString()));
        });
    Reply hit = cachedAs(path, "Hello");

    assertThat(hit.header("X-Visit")).isEqualTo("2");
    assertThat(hit.header("Set-Cookie")).isEqualTo("visit=2");
  }

  @Test
  default void hopByHopHeadersAreNotStored() {
    Reply hit =
        cachedAs(
            page(
                helloAfter(
                    (request, response) -> {
                      response.setHeader("Connection", "X-Hop");
                      response.setHeader("X-Hop", "1");
                      response.setHeader("Proxy-Authenticate", "Basic");
                    })),
            "Hello");

    assertThat(hit.lastingHeaders())
        .doesNotContainKeys("X-Hop", "Proxy-Authenticate", "Connection");
  }

  @Test
  default void aHitSaysItsAge() {
    String path = page(hello());
    assertThat(cachedAs(path, "Hello").header("Age")).isEqualTo("0");

    afterSeconds(90);

    assertThat(guest().get(path).wasHit().header("Age")).isEqualTo("90");
  }

  @Test
  default void aHitAddsToTheAgeThatTheReplyCameWith() {
    String path = page(helloAfter((request, response) -> response.setHeader("Age", "50")));
    guest().get(path).wasStored();

    afterSeconds(5);

    assertThat(guest().get(path).wasHit().header("Age")).isEqualTo("55");
  }

  @ParameterizedTest
  @ValueSource(ints = {301, 404})
  default void aRuleMayStoreOtherStatuses(int status) {
    String path =
        page(
            "statuses",
            counting(
                (request, response) -> {
                  response.setStatus(status);
                  response.setHeader("Location", "/shop/new");
                }));
    Reply hit = cachedAs(path, "1").hasStatus(status);

    assertThat(hit.header("Location")).isEqualTo("/shop/new");
    guest().header("If-None-Match", hit.header("ETag")).get(path).hasStatus(status).shows("1");
  }

  @Test
  default void aMatchingConditionGives304() {
    String path = page(helloAfter(header("Cache-Control: max-age=600")));
    String etag = cachedAs(path, "Hello").header("ETag");

    assertThat(etag).matches("\"[^\"]+\"");
    for (String condition : List.of(etag, "W/" + etag, "\"other\", " + etag, "*")) {
      Reply reply =
          guest().header("If-None-Match", condition).get(path).hasStatus(304).shows("").wasHit();
      assertThat(reply.header("ETag")).isEqualTo(etag);
      assertThat(reply.header("Cache-Control")).isEqualTo("max-age=600");
      assertThat(reply.headers("Content-Length")).isSubsetOf("5");
    }
    guest().header("If-None-Match", "\"other\"").get(path).hasStatus(200).shows("Hello").wasHit();
  }

  @Test
  default void aConditionalMissStoresTheWholePage() {
    String path = page(hello());
    String etag = cachedAs(path, "Hello").header("ETag");
    cache().invalidate("page:" + path);

    guest().header("If-None-Match", etag).get(path).hasStatus(304).wasStored();
    guest().get(path).hasStatus(200).shows("Hello").wasHit();
  }

  @Test
  default void aChangedPageHasAnotherEtag() {
    String path = page(counting());
    Browser returning = guest().header("If-None-Match", cachedAs(path, "1").header("ETag"));
    cache().invalidate("page:" + path);

    returning.get(path).hasStatus(200).shows("2");
  }

  @Test
  default void aPageUnchangedSinceADateGives304() {
    String modified = "Fri, 01 Feb 2030 12:00:00 GMT";
    String path = page(helloAfter(header("Last-Modified: " + modified)));
    cachedAs(path, "Hello");

    guest().header("If-Modified-Since", modified).get(path).hasStatus(304).wasHit();
    guest().header("If-Modified-Since", "Tue, 01 Jan 2030 12:00:00 GMT").get(path).shows("Hello");
    guest()
        .header("If-Modified-Since", modified)
        .header("If-None-Match", "\"other\"")
        .get(path)
        .shows("Hello");
  }

  @Test
  default void onePageServesClientsWithAndWithoutGzip() {
    String path = longPage();
    gzipping().get(path).shows(LONG_TEXT).wasStored();
    Reply plain = guest().get(path).shows(LONG_TEXT).wasHit();
    Reply packed = gzipping().get(path).shows(LONG_TEXT).wasHit();

    assertThat(plain.headers("Content-Encoding")).isEmpty();
    assertThat(packed.header("Content-Encoding")).isEqualTo("gzip");
    assertThat(packed.header("ETag")).isNotEqualTo(plain.header("ETag"));
    assertThat(List.of(plain.header("Vary"), packed.header("Vary")))
        .containsOnly("Accept-Encoding");
    gzipping().header("If-None-Match", packed.header("ETag")).get(path).hasStatus(304);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"gzip;q=0|false", "br|false", "*, gzip; q=0.0|false", "GZIP;q=0.5|true", "*|true"})
  default void gzipIsSentOnlyIfAccepted(String accepted, boolean packed) {
    String path = longPage();
    guest().get(path).wasStored();
    Reply hit = guest().header("Accept-Encoding", accepted).get(path).shows(LONG_TEXT).wasHit();

    assertThat(hit.headers("Content-Encoding").contains("gzip")).isEqualTo(packed);
  }

  @Test
  default void headReadsButDoesNotStore() {
    String path = page(counting());

    guest().send("HEAD", path).shows("").wasNotStored("HEAD does not store");
    Reply get = cachedAs(path, "2");
    Reply head = guest().send("HEAD", path).shows("").wasHit();

    assertThat(head.lastingHeaders()).isEqualTo(get.lastingHeaders());
  }

  @Test
  default void anyContentTypeIsStored() {
    byte[] image = new byte[100_000];
    new Random(1).nextBytes(image);
    String path =
        page(
            (request, response) -> {
              response.setContentType("image/png");
              response.setContentLength(image.length);
              response.getOutputStream().write(image);
              response.getOutputStream().close();
            });

    assertThat(gzipping().get(path).wasStored().bytes()).isEqualTo(image);
    Reply hit = gzipping().get(path).wasHit();
    assertThat(hit.response().body()).isEqualTo(image);
    assertThat(hit.header("Content-Type")).isEqualTo("image/png");
  }

  @Test
  default void anEmptyBodyIsStored() {
    cachedAs(page((request, response) -> response.setContentType("text/plain")), "").hasStatus(200);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "text/html",
        "text/html;charset=UTF-8",
        "text/plain;charset=windows-1252",
        "application/json;charset=UTF-8"
      })
  default void aWriterGivesTheBytesAndTypeThatItWouldUncached(String type) {
    Handler handler =
        (request, response) -> {
          response.setContentType(type);
          response.getWriter().print("Grüße");
        };
    Reply uncached = guest().get(page("account", handler));
    String path = page(handler);

    for (Reply reply : List.of(guest().get(path).wasStored(), guest().get(path).wasHit())) {
      assertThat(reply.bytes()).isEqualTo(uncached.bytes());
      assertThat(reply.header("Content-Type"))
          .isEqualToIgnoringCase(uncached.header("Content-Type"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "early, writer",
    "early, stream",
    "late, writer",
    "late, stream",
    "inside, writer",
    "inside, stream"
  })
  default void aCompressionFilterGivesTheSameHitAndMiss(String place, String output) {
    Handler text =
        output.equals("writer")
            ? showing(request -> LONG_TEXT)
            : (request, response) -> {
              response.setContentType("text/html;charset=UTF-8");
              response.getOutputStream().write(LONG_TEXT.getBytes(UTF_8));
            };
    String path =
        page(
            place.equals("inside")
                ? (request, response) ->
                    new Compression()
                        .doFilter(request, response, Application.servlet(text)::service)
                : text);
    if (!place.equals("inside")) {
      (place.equals("early") ? shop().earlyFilters : shop().lateFilters)
          .put(path, new Compression());
    }
    Reply miss = gzipping().get(path).shows(LONG_TEXT).wasStored();
    Reply hit = gzipping().get(path).shows(LONG_TEXT).wasHit();

    assertThat(hit.header("Content-Encoding")).isEqualTo("gzip");
    assertThat(hit.lastingHeaders()).isEqualTo(miss.lastingHeaders());
  }

  @Test
  default void whatWasResetIsNotStored() {
    String path =
        page(
            helloAfter(
                (request, response) -> {
                  response.setHeader("X-Draft", "1");
                  html(response, "Draft");
                  response.reset();
                }));

    assertThat(cachedAs(path, "Hello").headers("X-Draft")).isEmpty();
  }

  @Test
  default void aFilterThatWrapsTheResponseMayAddAFooter() {
    String path = page(hello());
    around(
        path,
        (request, response, chain) -> {
          var held = new HeldResponse((HttpServletResponse) response);
          chain.doFilter(request, held);
          held.flushBuffer();
          response.getWriter().print(held.body.toString(UTF_8) + " and goodbye");
        });

    cachedAs(path, "Hello and goodbye");
  }
}
