package dev.dollhouse.scenarios.pages;

import static dev.dollhouse.scenarios.pages.Handler.counting;
import static dev.dollhouse.scenarios.pages.Handler.forwardTo;
import static dev.dollhouse.scenarios.pages.Handler.header;
import static dev.dollhouse.scenarios.pages.Handler.hello;
import static dev.dollhouse.scenarios.pages.Handler.helloAfter;
import static dev.dollhouse.scenarios.pages.Handler.html;
import static dev.dollhouse.scenarios.pages.Handler.showing;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.context.request.ServletWebRequest;
import org.springframework.web.util.ContentCachingResponseWrapper;

/** What the application's filters read before a page, and do to it afterwards. */
interface FilterScenarios extends InShop {
  String TEXT = "Grüße, 世界. ".repeat(100).strip();

  private static Handler writing(boolean asText) {
    return (request, response) -> {
      response.setContentType("text/html;charset=UTF-8");
      write(response, asText, TEXT);
    };
  }

  private static void write(ServletResponse response, boolean asText, String text)
      throws IOException {
    if (asText) {
      response.getWriter().print(text);
    } else {
      response.getOutputStream().write(text.getBytes(UTF_8));
    }
  }

  private Browser zipping() {
    return guest().header("Accept-Encoding", "gzip, br");
  }

  /**
   * Asserts that a miss and a hit behind a filter show what a page under no rule does, and returns
   * the hit.
   */
  private Reply isAsUncached(Handler handler, Filter filter) {
    String uncached = page("account", handler);
    String path = page(handler);
    around(uncached, filter);
    around(path, filter);
    String expected = zipping().get(uncached).hasStatus(200).text();

    zipping().get(path).hasStatus(200).shows(expected).wasStored();
    return zipping()
        .header("If-None-Match", "\"old\"")
        .get(path)
        .hasStatus(200)
        .shows(expected)
        .wasHit();
  }

  @ParameterizedTest
  @ValueSource(strings = {"X-Tenant", "X-Token", "X-Forwarded-Host", "CF-IPCountry"})
  default void aHeaderThatAFilterReadIsInTheKeyWhereverItWent(String name) {
    Map<Thread, String> outOfSight = new ConcurrentHashMap<>();
    String path = page(showing(request -> outOfSight.get(Thread.currentThread())));
    before(
        path,
        (request, response) ->
            outOfSight.put(Thread.currentThread(), String.valueOf(request.getHeader(name))));

    for (String status : List.of(Reply.STORED, "hit")) {
      guest().get(path).shows("null").says(status);
      guest().header(name, "acme").get(path).shows("acme").says(status);
      guest().header(name, "globex").get(path).shows("globex").says(status);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "User-Agent",
        "Referer",
        "Accept-Language",
        "Sec-Fetch-Site",
        "X-Forwarded-For",
        "X-Real-IP",
        "CF-Connecting-IP",
        "X-Amz-Cf-Id",
        "traceparent",
        "X-Request-Id"
      })
  default void aFilterThatLogsEveryHeaderCostsNoHits(String name) {
    String path = page(hello());
    before(
        path,
        (request, response) ->
            request.getHeaderNames().asIterator().forEachRemaining(request::getHeader));

    guest().header(name, "first").get(path).wasStored();
    assertThat(guest().header(name, "second").get(path).wasHit().headers("Vary")).isEmpty();
  }

  @Test
  default void aParameterOrPathThatAFiltersWrapperSuppliesIsInTheKey() {
    String path =
        page(
            showing(
                request ->
                    request.getParameter("org")
                        + " "
                        + request.getRequestURI().endsWith("/phone")));
    around(
        path,
        (request, response, chain) ->
            chain.doFilter(
                new HttpServletRequestWrapper((HttpServletRequest) request) {
                  @Override
                  public String getParameter(String name) {
                    return getHeader("X-Org");
                  }

                  @Override
                  public String getRequestURI() {
                    return super.getRequestURI() + '/' + getHeader("User-Agent");
                  }
                },
                response));

    for (String status : List.of(Reply.STORED, "hit")) {
      guest().header("X-Org", "acme").get(path).shows("acme false").says(status);
      guest().header("X-Org", "globex").get(path).shows("globex false").says(status);
      guest()
          .header("X-Org", "acme")
          .header("User-Agent", "phone")
          .get(path)
          .shows("acme true")
          .says(status);
    }
  }

  @Test
  default void aSettingOfJstlThatAFilterLeftIsInTheKey() {
    String name = "jakarta.servlet.jsp.jstl.fmt.timeZone.request";
    String path = page(showing(request -> ((TimeZone) request.getAttribute(name)).getID()));
    before(
        path,
        (request, response) ->
            request.setAttribute(name, TimeZone.getTimeZone(request.getHeader("Referer"))));

    for (String status : List.of(Reply.STORED, "hit")) {
      guest().header("Referer", "Asia/Tokyo").get(path).shows("Asia/Tokyo").says(status);
      guest().header("Referer", "America/Havana").get(path).shows("America/Havana").says(status);
    }
  }

  @Test
  default void aPageThatAFilterForwardsToIsStoredUnderTheAddressThatWasAskedFor() {
    Map<String, String> targets =
        Map.of(
            "phone",
            page("views", showing(request -> "Small")),
            "desk",
            page("views", forwardTo(page("views", writing(true)))));
    String path = page(hello());
    around(
        path,
        (request, response, chain) ->
            request
                .getRequestDispatcher(
                    targets.get(((HttpServletRequest) request).getHeader("User-Agent")))
                .forward(request, response));

    for (String status : List.of(Reply.STORED, "hit")) {
      zipping().header("User-Agent", "phone").get(path).shows("Small").says(status);
      zipping().header("User-Agent", "desk").get(path).shows(TEXT).says(status);
    }
    cache().invalidate("page:" + path);
    guest().header("User-Agent", "phone").get(path).wasStored();
  }

  @Test
  default void aHeaderThatAFilterReadsAfterAnIncludeIsInTheKeyToo() throws IOException {
    String included = shop().jsp("views", "");
    Map<Thread, String> outOfSight = new ConcurrentHashMap<>();
    String path = page(showing(request -> outOfSight.get(Thread.currentThread())));
    before(
        path,
        (request, response) -> {
          request.getRequestDispatcher(included).include(request, new HeldResponse(response));
          outOfSight.put(Thread.currentThread(), request.getHeader("X-Org"));
        });

    guest().header("X-Org", "acme").get(path).shows("acme").wasStored();
    guest().header("X-Org", "globex").get(path).shows("globex").wasStored();
  }

  @Test
  default void aStatusThatAFilterSetIsKept() {
    String path = page(hello());
    cachedAs(path, "Hello");
    before(path, (request, response) -> response.setStatus(503));

    guest().get(path).hasStatus(503).wasBypassed("a filter has set status 503");
  }

  @Test
  default void aFilterFindsAPageCommittedIfItWouldBeUncached() {
    isAsUncached(
        (request, response) -> {
          html(response, "Hello");
          response.flushBuffer();
        },
        (request, response, chain) -> {
          chain.doFilter(request, response);
          if (!response.isCommitted()) {
            ((HttpServletResponse) response).sendError(404);
          }
        });
  }

  @Test
  default void aFlushedPageArrivesAlthoughAFilterThenFails() throws IOException {
    Handler flushing =
        (request, response) -> {
          html(response, "Hello");
          response.flushBuffer();
        };
    String path = page(flushing);
    cachedAs(path, "Hello");

    for (String each : List.of(page("account", flushing), path, page(flushing))) {
      around(
          each,
          (request, response, chain) -> {
            chain.doFilter(request, response);
            throw new ServletException("The audit log is full");
          });
      assertThat(shop().application.wire(each)).startsWith("HTTP/1.1 200").contains("Hello");
    }
  }

  private String decorated(Object title) {
    String path = page(helloAfter((request, response) -> request.setAttribute("title", title)));
    around(
        path,
        (request, response, chain) -> {
          chain.doFilter(request, response);
          write(response, true, " " + request.getAttribute("title"));
        });
    // This teaches the route which attributes to keep.
    guest().get(path).shows("Hello " + title);
    return path;
  }

  @Test
  default void aHitSetsTheAttributesThatAFilterWritesIntoThePage() {
    cachedAs(decorated("Tea"), "Hello Tea");
    neverStored(decorated(List.of("Tea")), "a filter uses the page's attribute title")
        .shows("Hello [Tea]");
  }

  @Test
  default void aHeaderThatAFilterNamesInVaryIsInTheKey() {
    String path = page(counting());
    before(path, header("Vary: User-Agent"));

    guest().header("User-Agent", "phone").get(path).shows("1").wasStored();
    guest().header("User-Agent", "desk").get(path).shows("2").wasStored();
    assertThat(guest().header("User-Agent", "phone").get(path).shows("1").wasHit().header("Vary"))
        .isEqualTo("User-Agent");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  default void aFilterMayAppendWithoutWrapping(boolean asText) {
    Reply hit =
        isAsUncached(
            writing(asText),
            (request, response, chain) -> {
              chain.doFilter(request, response);
              write(response, asText, "<!-- Fußzeile -->");
            });

    assertThat(hit.text()).endsWith("<!-- Fußzeile -->");
    assertThat(hit.lastingHeaders()).doesNotContainKeys("ETag", "Content-Encoding");
  }

  @Test
  default void aFilterMappedAheadOfDollhousesMayAppendToo() {
    String path = page(writing(true));
    shop()
        .earlyFilters
        .put(
            path,
            (request, response, chain) -> {
              chain.doFilter(request, response);
              write(response, true, " Fuß");
            });

    zipping().get(path).shows(TEXT + " Fuß").wasStored();
    zipping().get(path).shows(TEXT + " Fuß").wasHit();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  default void aFilterMayWriteBeforeAndAfter(boolean asText) {
    isAsUncached(
            writing(asText),
            (request, response, chain) -> {
              response.setContentType("text/html;charset=UTF-8");
              write(response, asText, "Kopf ");
              chain.doFilter(request, response);
              write(response, asText, " Fuß");
            })
        .shows("Kopf " + TEXT + " Fuß");
  }

  @Test
  default void whatIsAppendedToAnEndedReplyIsLostAsItIsUncached() {
    Filter appending =
        (request, response, chain) -> {
          chain.doFilter(request, response);
          write(response, true, "Too late");
        };

    isAsUncached(forwardTo(page("views", writing(true))), appending).shows(TEXT);
  }

  @Test
  default void aFilterMayAnswerWithAnErrorAfterAll() {
    String path = page(hello());
    cachedAs(path, "Hello");
    around(
        path,
        (request, response, chain) -> {
          chain.doFilter(request, response);
          ((HttpServletResponse) response).sendError(403);
        });

    assertThat(guest().get(path).hasStatus(403).text()).doesNotContain("Hello");
  }

  @Test
  default void aWrapperThatTakesOnlyTheWriterGetsThePage() {
    isAsUncached(
            writing(true),
            (request, response, chain) -> {
              var text = new CharArrayWriter();
              chain.doFilter(
                  request,
                  new HttpServletResponseWrapper((HttpServletResponse) response) {
                    @Override
                    public PrintWriter getWriter() {
                      return new PrintWriter(text);
                    }
                  });
              write(response, true, text.toString().replace("世界", "Welt"));
            })
        .shows(TEXT.replace("世界", "Welt"));
  }

  @Test
  default void aPageThatGainsANonceHasNoValidatorOfOursAndNo304() {
    String modified = "Fri, 01 Feb 2030 12:00:00 GMT";
    String path = page(helloAfter(header("Last-Modified: " + modified)));
    var nonces = new AtomicInteger();
    around(
        path,
        (request, response, chain) -> {
          var held = new HeldResponse((HttpServletResponse) response);
          chain.doFilter(request, held);
          held.flushBuffer();
          write(response, true, held.body.toString(UTF_8) + nonces.incrementAndGet());
        });

    assertThat(guest().get(path).shows("Hello1").wasStored().headers("ETag")).isEmpty();
    guest().header("If-None-Match", "*").get(path).hasStatus(200).shows("Hello2").wasHit();
    guest().header("If-Modified-Since", modified).get(path).hasStatus(200).shows("Hello3").wasHit();
  }

  @Test
  default void behindAWrapperAnApplicationThatAnswersConditionsStillGives304() {
    String path =
        page(
            (request, response) -> {
              if (!new ServletWebRequest(request, response).checkNotModified("v7")) {
                html(response, "Hello");
              }
            });
    around(path, FilterScenarios::caching);

    assertThat(cachedAs(path, "Hello").header("ETag")).isEqualTo("\"v7\"");
    guest().header("If-None-Match", "\"v7\"").get(path).hasStatus(304).wasHit();
  }

  static void caching(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    var caching = new ContentCachingResponseWrapper((HttpServletResponse) response);
    chain.doFilter(request, caching);
    caching.copyBodyToResponse();
  }
}
