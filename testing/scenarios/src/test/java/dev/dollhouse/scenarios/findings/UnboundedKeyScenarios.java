package dev.dollhouse.scenarios.findings;

import dev.dollhouse.scenarios.site.Controller;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which a key comes to have endless values. */
interface UnboundedKeyScenarios extends InDevMode {
  @ParameterizedTest
  @ValueSource(strings = {"url", "path", "session"})
  default void aVaryThatIsEndlessByItsKindIsFoundAtOnce(String part) {
    String view = blockPage("vary=\"" + part + "\"", "Footer");

    guest().session("token", "t").get(view).shows("Footer");

    assertOnly("unbounded-key", view + ".", ":1: `" + part + "` is the ");
  }

  @Test
  default void aSearchParameter() {
    browse(
        blockPage("vary=\"param:q\"", "Results for [[${param.q}]]"),
        n -> "?q=tea" + n,
        n -> Map.of());

    assertOnly("unbounded-key", "`param:q` is free text", "12 values in 12 requests");
  }

  @Test
  default void aParameterThatOnlyTheBodyReads() {
    browse(blockPage("", "[[${param.q}]]"), n -> "?q=tea" + n, n -> Map.of());

    assertAmong("unbounded-key", "`param:q`");
  }

  @ParameterizedTest
  @ValueSource(strings = {"uri", "absolute", "inside"})
  default void theUrlInAVariable(String form) {
    String view = blockPage(key("here"), "Footer");
    Controller here =
        request ->
            Map.of(
                "here",
                switch (form) {
                  case "uri" -> request.getRequestURI();
                  case "absolute" -> request.getRequestURL() + "?" + request.getQueryString();
                  default -> request.getServletPath() + request.getPathInfo();
                });

    for (int n = 1; n <= 4; n++) {
      guest().get(view + "/" + n + "?ref=mail", here).succeeded();
    }

    assertOnly("unbounded-key", "`here` is the URL");
  }

  @Test
  default void theSessionIdInAVariable() {
    guest()
        .get(blockPage(key("sid"), "Cart"), request -> Map.of("sid", request.getSession().getId()))
        .succeeded();

    assertOnly("unbounded-key", "`sid` is the session", "cache:hole");
  }

  @Test
  default void freeTextInAVariable() {
    browse(blockPage("", "[[${query}]]"), n -> "?q=" + n, n -> Map.of("query", "green tea " + n));

    assertOnly("unbounded-key", "`query` is free text");
  }

  @Test
  default void freeTextInEveryCardOfALoop() {
    browse(
        page(cards("", "[[${p.name}]] [[${query}]]")),
        n -> "?q=" + n,
        n -> Map.of("items", Shelves.page(1, Shelves::product), "query", "green tea " + n));

    assertAmong("unbounded-key", "`query` is free text");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  default void theTime(boolean inMillis) {
    browse(
        blockPage("", "[[${now}]]"),
        n -> "/" + n,
        n -> {
          clock().advance(Duration.ofMillis(70));
          return Map.of("now", inMillis ? clock().millis() : clock().instant());
        });

    assertOnly("unbounded-key", "`now` is the time", "ttl");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  default void aRandomId(boolean asText) {
    browse(
        blockPage("", "[[${requestId}]]"),
        n -> "/" + n,
        n -> Map.of("requestId", asText ? UUID.randomUUID().toString() : UUID.randomUUID()));

    assertOnly("unbounded-key", "`requestId` is a random id");
  }

  @Test
  default void aCounter() {
    browse(blockPage("", "Visitor [[${count}]]"), n -> "", n -> Map.of("count", n));

    assertAmong("unbounded-key", "`count` is a new value on most requests");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  default void aListOfIds(boolean asText) {
    browse(
        blockPage(key("ids"), "[[${ids}]]"),
        n -> "?pick=" + n,
        n -> Map.of("ids", asText ? n + ",40,7" : List.of(n, 40, 7)));

    assertOnly("unbounded-key", "`ids` is a list of ids", "cached loop");
  }

  @Test
  default void aGuestPageWithASearchParameter() {
    browse(page("guest/search", "[[${param.q}]]"), n -> "?q=tea" + n, n -> Map.of());

    assertOnly("unbounded-key", "page /pages/guest/*", "`query`", "page rule");
  }
}
