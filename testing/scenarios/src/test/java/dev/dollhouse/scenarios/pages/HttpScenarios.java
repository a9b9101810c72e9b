package dev.dollhouse.scenarios.pages;

import static dev.dollhouse.scenarios.pages.Handler.header;
import static dev.dollhouse.scenarios.pages.Handler.hello;
import static dev.dollhouse.scenarios.pages.Handler.helloAfter;
import static dev.dollhouse.scenarios.pages.Handler.html;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.context.request.ServletWebRequest;

/** What RFC 9110, 9111 and 9211 ask of a cache. */
interface HttpScenarios extends InShop {
  /** Adds a page with header lines, in which {@code @N} is the date N seconds from now. */
  private String pageWith(String lines, String dateForm) {
    var form = DateTimeFormatter.ofPattern(dateForm, Locale.US).withZone(ZoneOffset.UTC);
    return page(
        helloAfter(
            (request, response) -> {
              Instant now = shop().application.clock.instant();
              String dated =
                  Pattern.compile("@(-?\\d+)")
                      .matcher(lines)
                      .replaceAll(
                          found -> form.format(now.plusSeconds(Long.parseLong(found.group(1)))));
              for (String line : dated.split(" & ", -1)) {
                header(line).handle(request, response);
              }
            }));
  }

  private String pageWith(String lines) {
    return pageWith(lines, "EEE, dd MMM yyyy HH:mm:ss 'GMT'");
  }

  private void lastsFor(String path, long seconds) {
    guest().get(path).wasStored();
    afterSeconds(seconds - 1);
    guest().get(path).wasHit();
    afterSeconds(2);
    guest().get(path).wasStored();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Cache-Control: max-age=0000000000060                       | 60
          Cache-Control: max-age="60"                                | 60
          Cache-Control: MAX-AGE=60, max-age=600                     | 60
          Cache-Control: max-age=99999999999999999999                | 3600
          Cache-Control: note="a, private, max-age=600", max-age=60  | 60
          Cache-Control: max-age=60 & Expires: @-600                 | 60
          Cache-Control: max-age=60 & Age: 0, 7200                   | 60
          Cache-Control: max-age=60 & Age: -50                       | 60
          Cache-Control: max-age=60 & Age: soon                      | 60
          Cache-Control: max-age=60 & Date: @-50                     | 10
          Cache-Control: max-age=60 & Date: @-20 & Age: 50           | 10
          Cache-Control: max-age=60 & Date: @600                     | 60
          Expires: @660 & Date: @600                                 | 60
          Expires: @60 & Date: soon                                  | 60
          Expires: @60 & Expires: @600                               | 60
          """)
  default void aPageIsFreshForItsLifetimeLessItsAge(String lines, long seconds) {
    lastsFor(pageWith(lines), seconds);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Cache-Control: max-age=3600 & Age: 2147483648",
        "Cache-Control: max-age=3600 & Age: 99999999999999999999",
        "Cache-Control: max-age=3600 & Age: 7200, 0",
        "Cache-Control: max-age=3600 & Age: 7200 & Age: 0",
        "Cache-Control: max-age=3600 & Date: @-7200",
        "Cache-Control: max-age=-60",
        "Cache-Control: max-age=60.5",
        "Expires: @300 & Date: @400",
        "Expires: @30 & Date: @-10 & Age: 60",
        "Expires: Thu, 31 Feb 2050 02:01:18 GMT",
        "Expires: Thu, 18 Aug 2050 02:01:18 +0100",
        "Expires: Thu, 18 Aug 2050 02:01:18 UTC",
        "Expires: Thu, 18 Aug 50 02:01:18 GMT",
        "Expires: 18 Aug 2050 02:01 GMT",
        "Expires: Sunday, 06-Nov-94 08:49:37 GMT"
      })
  default void aPageThatIsStaleWhenItComesIsNotStored(String lines) {
    guest().get(pageWith(lines)).shows("Hello").wasNotStored("the response has expired already");
    // Keeps the rule from being reported as one that never pays off.
    cachedAs(page(hello()), "Hello");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "EEEE, dd-MMM-yy HH:mm:ss 'GMT'",
        "EEE MMM ppd HH:mm:ss yyyy",
        "EEE, d MMM yyyy HH:mm:ss 'gmt'"
      })
  default void everyFormOfADateIsRead(String form) {
    lastsFor(pageWith("Expires: @60", form), 60);

    String path = pageWith("Last-Modified: @-60", form);
    String modified = cachedAs(path, "Hello").header("Last-Modified");
    guest().header("If-Modified-Since", modified).get(path).hasStatus(304).wasHit();
    guest().header("If-Modified-Since", modified + ", " + modified).get(path).hasStatus(200);
  }

  @ParameterizedTest
  @CsvSource({"Date: @-30, 120", "Link: </a.css>, 90"})
  default void aHitHasTheDateOfItsMiss(String line, String age) {
    String path = pageWith(line);
    String date = guest().get(path).wasStored().header("Date");
    afterSeconds(90);

    Reply hit = guest().get(path).wasHit();

    assertThat(hit.header("Date")).isEqualTo(date);
    assertThat(hit.header("Age")).isEqualTo(age);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"\"v7\" | false", "\"v,7\" | false", "W/\"v7\" | true"})
  default void theApplicationsEtagIsKept(String etag, boolean mayCompress) {
    String text = "Hello".repeat(100);
    String path =
        page(
            (request, response) -> {
              String condition = request.getHeader("If-Match");
              response.setStatus(condition == null || condition.equals(etag) ? 200 : 412);
              response.setHeader("ETag", etag);
              html(response, text);
            });
    Browser client = guest().header("Accept-Encoding", "gzip");

    for (Reply reply : List.of(client.get(path).wasStored(), client.get(path).wasHit())) {
      assertThat(reply.shows(text).header("ETag")).isEqualTo(etag);
      assertThat(reply.headers("Content-Encoding").contains("gzip")).isEqualTo(mayCompress);
    }
    Reply unchanged =
        client.header("If-None-Match", "\"v6\", " + etag).get(path).hasStatus(304).wasHit();
    assertThat(unchanged.header("ETag")).isEqualTo(etag);
    guest().header("If-None-Match", "\"v6\"").get(path).hasStatus(200).wasHit();
    guest().header("If-Match", unchanged.header("ETag")).send("PUT", path).hasStatus(200);
  }

  @Test
  default void aReplyThatIsNotStoredGivesThe304ThatTheApplicationWould() {
    String path =
        page(
            (request, response) -> {
              response.setHeader("Cache-Control", "no-cache");
              if (!new ServletWebRequest(request, response).checkNotModified("v7")) {
                html(response, "Hello");
              }
            });

    guest()
        .header("If-None-Match", "\"v7\"")
        .get(path)
        .hasStatus(304)
        .shows("")
        .wasNotStored("the response says no-cache");
    guest().header("If-None-Match", "\"v6\"").get(path).hasStatus(200).shows("Hello");
  }

  @Test
  default void aBodyWithADigestIsSentAsItIs() {
    String path =
        page(
            (request, response) -> {
              response.setHeader("Content-Digest", "sha-256=:abc=:");
              html(response, "Hello".repeat(100));
            });
    guest().get(path).wasStored();

    assertThat(
            guest()
                .header("Accept-Encoding", "gzip")
                .get(path)
                .wasHit()
                .headers("Content-Encoding"))
        .isEmpty();
  }

  @Test
  default void varyNamesEveryHeaderInTheKey() {
    String text = "Hello".repeat(100);
    String path =
        page(
            (request, response) -> {
              response.addHeader("Vary", "Origin");
              html(
                  response,
                  text
                      + request.getHeader("HX-Request")
                      + request.getLocale().getLanguage()
                      + request.getHeader("X-Request-Id"));
            });
    before(
        path,
        (request, response) ->
            request.setAttribute(
                "unused", request.getHeader("X-Tenant") + request.getHeader("Authorization")));

    Reply miss = guest().get(path).wasStored();
    Reply hit = guest().get(path).wasHit();
    Reply unchanged = guest().header("If-None-Match", hit.header("ETag")).get(path).hasStatus(304);

    for (Reply reply : List.of(miss, hit, unchanged)) {
      assertThat(reply.header("Vary"))
          .isEqualTo("Origin, Accept-Language, HX-Request, X-Tenant, Accept-Encoding");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  default void cacheStatusComesAfterThatOfOtherCaches(boolean replaces) {
    String other = "Origin; fwd=miss; detail=\"a, b\"";
    String path =
        page(
            helloAfter(
                replaces
                    ? (request, response) -> response.setHeader("Cache-Status", other)
                    : header("Cache-Status: " + other)));

    assertThat(
            Stream.of(guest(), guest(), guest().cookie("login", "ann"))
                .map(visitor -> visitor.get(path).header("Cache-Status")))
        .containsExactly(
            other + ", Dollhouse; " + Reply.STORED,
            other + ", Dollhouse; hit",
            other + ", Dollhouse; fwd=bypass; detail=\"cookie login\"");
  }

  @Test
  default void aFiltersCacheStatusIsKept() {
    String path = page(hello());
    before(path, header("Cache-Status: Edge; fwd=miss"));
    guest().get(path);

    assertThat(guest().get(path).header("Cache-Status"))
        .isEqualTo("Edge; fwd=miss, Dollhouse; hit");
  }
}
