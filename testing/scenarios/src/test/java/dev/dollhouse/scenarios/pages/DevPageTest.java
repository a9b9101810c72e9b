package dev.dollhouse.scenarios.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.scenarios.site.Container;
import dev.dollhouse.scenarios.site.Jetty;
import dev.dollhouse.scenarios.site.Tomcat;
import dev.dollhouse.servlet.DollhouseInitializer;
import dev.dollhouse.servlet.StartFilter;
import dev.dollhouse.thymeleaf.CacheDialect;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.mock.web.MockFilterChain;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.Context;

/** Who may see {@code /_dollhouse} and use its forms, and what it escapes. */
@Execution(ExecutionMode.SAME_THREAD)
class DevPageTest {
  private static final String PAGE = "/_dollhouse";
  private static final String JSON = PAGE + "/report.json";

  private static Application application;
  private static String token;

  private static Application start(Container container, String mode) throws Exception {
    return start(container, builder -> builder.mode(mode));
  }

  private static Application start(
      Container container, UnaryOperator<FragmentCache.Builder> settings) throws Exception {
    return new Application(
        container,
        builder -> settings.apply(builder).set("dollhouse.pages", "/news 1h tags=café"),
        (context, cache) -> {
          new DollhouseInitializer(cache).onStartup(Set.of(), context);
          context.addServlet("pages", Application.servlet(Handler.hello())).addMapping("/");
        });
  }

  private static String tokenOf(Application running) {
    return running.guest().get(PAGE).find("name='token' value='(.+?)'");
  }

  private static String action(String token, String action, String value) {
    return PAGE
        + "?token="
        + token
        + "&action="
        + action
        + "&value="
        + URLEncoder.encode(value, UTF_8);
  }

  @BeforeAll
  static void startInDevMode() throws Exception {
    application = start(new Jetty(), "dev");
    token = tokenOf(application);
  }

  @AfterAll
  static void stop() throws Exception {
    application.close();
  }

  @BeforeEach
  void startOverWithOnePage() {
    application.guest().send("POST", action(token, "reset", "")).hasStatus(303);
    assertThat(application.guest().get(PAGE).text()).contains("Started over", "No requests yet");
    application.guest().get("/news").wasStored();
  }

  @Test
  void inProdTheApplicationAnswers() throws Exception {
    try (Application prod = start(new Jetty(), "prod")) {
      prod.guest().get(PAGE).shows("Hello");
      prod.guest().get(JSON).shows("Hello");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Forwarded", "X-Forwarded-For", "x-forwarded-proto", "Via", "X-Real-IP"})
  void behindAProxyTheApplicationAnswers(String header) {
    Browser proxied = application.guest().header(header, "127.0.0.1");

    assertThat(proxied.get(PAGE).shows("Hello").headers("X-Frame-Options")).isEmpty();
    proxied.get(JSON).shows("Hello");
    proxied.send("POST", action(token, "reset", "")).shows("Hello");
  }

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1, LocalHost:8080, true",
    "0:0:0:0:0:0:0:1, [::1]:8080, true",
    "[0:0:0:0:0:0:0:1], 127.0.0.2, true",
    "192.0.2.7, localhost, false",
    "localhost, localhost, false",
    "127.0.0.1, shop.example, false",
    "127.0.0.1, localhost.example, false",
    "127.0.0.1, 127.0.0.1.example, false",
    "127.0.0.1, 0.0.0.0, false"
  })
  void bothTheClientAndTheHostMustBeLoopback(String client, String host, boolean served)
      throws Exception {
    var request = new MockHttpServletRequest("GET", PAGE);
    request.setServletPath(PAGE);
    request.setRemoteAddr(client);
    request.addHeader("Host", host);
    var response = new MockHttpServletResponse();
    var chain = new MockFilterChain();

    new StartFilter(application.cache).doFilter(request, response, chain);

    assertThat(response.getContentAsString().contains("Dollhouse report")).isEqualTo(served);
    assertThat(chain.getRequest() == null).isEqualTo(served);
  }

  @ParameterizedTest
  @ValueSource(strings = {PAGE, PAGE + "/", JSON})
  void nothingIsKeptFramedOrFetched(String path) {
    Reply reply = application.guest().get(path).hasStatus(200);

    assertThat(reply.header("Cache-Control")).isEqualTo("no-store");
    assertThat(reply.header("Content-Security-Policy"))
        .contains("default-src 'none'", "frame-ancestors 'none'")
        .doesNotContain("unsafe");
    assertThat(reply.headers("Set-Cookie")).isEmpty();
    assertThat(reply.text()).contains("/shop/news").doesNotContain("://");
  }

  @ParameterizedTest
  @CsvSource({"Jetty, tag, ' Café '", "Tomcat, pattern, caf*"})
  void aPurgeFromThePageIsReportedOnce(String container, String action, String value)
      throws Exception {
    try (Application own = start(container.equals("Jetty") ? new Jetty() : new Tomcat(), "dev")) {
      own.guest().get("/news").wasStored();
      Browser developer =
          own.guest()
              .header("Origin", "http://127.0.0.1:" + own.port)
              .header("Sec-Fetch-Site", "same-origin");

      Reply reply = developer.send("POST", action(tokenOf(own), action, value)).hasStatus(303);

      assertThat(reply.header("Location")).isEqualTo("/shop/_dollhouse#outcome");
      assertThat(developer.get(PAGE).text()).contains("Purged 1 entry");
      assertThat(developer.get(PAGE).text()).doesNotContain("Purged 1 entry");
      own.guest().get("/news").wasStored();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tag     | tea       | false | Nothing was purged: no valid entry has the tag “tea”.
          tag     | a,b       | false | Nothing was purged: no valid entry has the tag “a” or “b”.
          tag     | tea, CAFÉ | true  | Purged 1 entry with the tag “tea” or “café”.
          pattern | tea*      | false | Nothing was purged: no valid entry has a tag that matches “tea*”.
          pattern | caf?      | true  | Purged 1 entry with a tag that matches “caf?”.
          """)
  void aPurgeSaysWhatItDid(String action, String value, boolean purges, String message) {
    Browser developer = application.guest();

    developer.send("POST", action(token, action, value)).hasStatus(303);
    assertThat(developer.get(PAGE).find("role='status'[^>]*>(.*?)</p>")).isEqualTo(message);
    developer.send("POST", action(token, action, value)).hasStatus(303);
    assertThat(developer.get(PAGE).text()).as("the second time").contains("Nothing was purged");

    assertThat(developer.get("/news").header("Cache-Status")).contains(purges ? "stored" : "hit");
  }

  @Test
  void withASharedStoreAPurgeSpeaksOnlyForThisNode() throws Exception {
    try (Application own =
        start(new Jetty(), builder -> builder.mode("dev").store("jdbc:h2:mem:dev-page"))) {
      own.guest().send("POST", action(tokenOf(own), "tag", "tea")).hasStatus(303);

      assertThat(own.guest().get(PAGE).text())
          .contains("No valid entry on this node has the tag “tea”.")
          .doesNotContain("Nothing was purged");
    }
  }

  @ParameterizedTest
  @CsvSource({"tag, café, 1 entry", "delete, page, 0 entries", "reset, '', 0 entries"})
  void memoryNowIsWhatTheAuditFinds(String action, String value, String entries) {
    Browser developer = application.guest();

    developer.send("POST", action(token, action, value)).hasStatus(303);

    String page = developer.get(PAGE).text();
    assertThat(entries).startsWith(application.cache.audit().keys() + " ");
    assertThat(page).containsPattern("Memory now</dt><dd>[^<]*<small>in " + entries);
    assertThat(page.contains("Memory now</dt><dd>0 B<")).isEqualTo(entries.startsWith("0"));
  }

  @ParameterizedTest
  @CsvSource({
    "Origin, https://other.example",
    "Origin, http://127.0.0.1:1",
    "Origin, null",
    "Sec-Fetch-Site, cross-site",
    "Sec-Fetch-Site, same-site"
  })
  void anotherSiteCannotActEvenWithTheToken(String header, String value) {
    application
        .guest()
        .header(header, value)
        .send("POST", action(token, "reset", ""))
        .hasStatus(403);

    application.guest().get("/news").wasHit();
  }

  @Test
  void anActionNeedsAPostAndTheToken() {
    Browser developer = application.guest();

    developer.get(action(token, "reset", "")).hasStatus(200);
    developer.send("PUT", action(token, "reset", "")).hasStatus(405);
    developer.send("POST", JSON).hasStatus(405);
    developer.send("POST", PAGE + "?action=reset").hasStatus(403);
    assertThat(developer.send("POST", action("old", "reset", "")).hasStatus(403).text())
        .contains("out of date");
    developer.get("/news").wasHit();
  }

  @ParameterizedTest
  @CsvSource({
    "tag, ' ', is blank",
    "tag, ', ,', is blank",
    "pattern, '', is blank",
    "tag, <i>*, “&lt;i&gt;*” looks like a pattern",
    "drop, '', is not an action"
  })
  void badInputIsExplainedOnThePage(String action, String value, String words) {
    Reply reply = application.guest().send("POST", action(token, action, value)).hasStatus(400);

    assertThat(reply.find("role='alert'[^>]*>(.*?)</p>")).contains(words);
    application.guest().get("/news").wasHit();
  }

  @Test
  void whatAVisitorTypedIsEscaped() {
    var thymeleaf = new TemplateEngine();
    thymeleaf.addDialect(new CacheDialect(application.cache));
    for (String query : List.of("one", "two", "three")) {
      thymeleaf.process(
          "<p cache:ttl=\"1h\" cache:key=\"${query}\" th:text=\"${query}\"></p>",
          new Context(Locale.ENGLISH, Map.of("query", "'\"\\<script>" + query)));
    }

    assertThat(application.guest().get(PAGE).text())
        .contains("&#39;&quot;\\&lt;script&gt;")
        .doesNotContain("<script");
    assertThat(application.guest().get(JSON).text())
        .startsWith("{\"dev\":true,\"findings\":[")
        .contains("'\\\"\\\\\\u003cscript\\u003e")
        .doesNotContain("<");
  }
}
