package dev.dollhouse.boot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.scenarios.pages.Browser;
import dev.dollhouse.scenarios.pages.Reply;
import dev.dollhouse.scenarios.site.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** {@code cache.lazy} in the shop, beside a shop whose cache is off. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LazyTest {
  private static final String BLOCK = "<p cache:ttl='1h'>[[${value}]]</p>";
  private static final String TEXT = "<p cache:ttl='1h'>[[${value.text}]]</p>";
  private static final String PRODUCTS =
      "[[${value.name}]]<i th:each='p : ${value.products}'>[[${p['name']}]]</i>";

  private static final Map<String, String> TEMPLATES =
      Map.ofEntries(
          Map.entry("block", BLOCK),
          Map.entry("twice", BLOCK + '\n' + BLOCK),
          Map.entry("after", "[[${value}]]" + BLOCK),
          Map.entry("nested", "<div cache:ttl='1h'>" + BLOCK + "</div>"),
          Map.entry("greeting", "<p cache:ttl='1h'>[[${greeting}]]</p>"),
          Map.entry("count", BLOCK + "[[${search.found}]]"),
          Map.entry(
              "cards",
              "<ul cache:ttl='1h'><li th:each='n : ${value}'>"
                  + "<b cache:ttl='1h'>[[${n.author}]] [[${n.mine}]]</b></li></ul>"),
          Map.entry(
              "loop",
              "<ul cache:ttl='1h'><li th:each='n : ${value}' cache:ttl='1h'>"
                  + "[[${n.author}]] [[${n.mine}]]</li></ul>"),
          Map.entry(
              "holes",
              "<ul cache:ttl='1h'><li th:each='n : ${value}'>"
                  + "<b cache:hole th:with='by=${n.author}'>[[${by == who}]]</b></li></ul>"),
          Map.entry("each", "<p cache:ttl='1h'><i th:each='n : ${value}'>[[${n}]]</i></p>"),
          Map.entry("brand", "<p cache:ttl='1h'>" + PRODUCTS + "</p>"),
          Map.entry("brandAfter", PRODUCTS + "<p cache:ttl='1h'>" + PRODUCTS + "</p>"),
          Map.entry("brandTwice", ("<p cache:ttl='1h'>" + PRODUCTS + "</p>\n").repeat(2)),
          Map.entry("long", "<a href='/'>Menu</a>".repeat(4000) + BLOCK),
          Map.entry(
              "readers", "<p cache:ttl='1h'><i th:each='p : ${value}'>[[${p.reader}]]</i></p>"),
          Map.entry("text", TEXT),
          Map.entry("textTwice", TEXT + '\n' + TEXT),
          Map.entry("textAfter", "[[${value.text}]]" + TEXT),
          Map.entry("sold", "Sold"),
          Map.entry("error", "[[${status}]] [[${message}]] [[${path}]] [[${value}]]"));

  private RunningShop cached;
  private RunningShop twin;
  private long lastId = 1000;

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    for (Map.Entry<String, String> template : TEMPLATES.entrySet()) {
      Files.writeString(folder.resolve(template.getKey() + ".html"), template.getValue());
    }
    cached = start(folder, true);
    twin = start(folder, false);
  }

  private static RunningShop start(Path templates, boolean enabled) {
    return new RunningShop(
        beans -> beans.registerBean(LazyController.class),
        "--dollhouse.enabled=" + enabled,
        "--dollhouse.pages=/guests/* 1h",
        "--server.error.include-message=always",
        "--spring.web.error.include-message=always",
        "--spring.thymeleaf.prefix=" + templates.toUri());
  }

  @BeforeEach
  void emptyCache() {
    cached.bean(FragmentCache.class).clear();
    Warnings.take();
  }

  @AfterAll
  void stop() {
    cached.close();
    twin.close();
    Warnings.take();
  }

  /** Asserts that both shops give the same page, and returns how often the cached one loaded. */
  private int loadsOf(Browser browser, Browser ofTwin, String url) {
    var loads = cached.bean(LazyController.class).loads;
    loads.set(0);
    assertThat(browser.get(url).hasStatus(200).text()).as(url).isEqualTo(ofTwin.get(url).text());
    assertThat(loads).as("loads of %s", url).hasValueLessThan(2);
    return loads.get();
  }

  /** Has Ann and then Bob visit three times, and returns the loads of their last visits. */
  private int lastLoads(String path) {
    int loads = 0;
    for (String name : List.of("ann", "bob")) {
      String language = name.equals("ann") ? "en" : "de";
      Browser browser = cached.basic(name);
      Browser ofTwin = twin.basic(name);
      if (path.contains("locale") || path.contains("injected")) {
        List.of(browser, ofTwin).forEach(each -> each.header("Accept-Language", language));
      }
      String url = "/personal/" + path + "?who=" + name + "&page=" + (int) name.charAt(0);
      loadsOf(browser, ofTwin, url);
      loadsOf(browser, ofTwin, url);
      loads += loadsOf(browser, ofTwin, url);
    }
    return loads;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "holder",
        "postFilter",
        "principal",
        "authentication",
        "details",
        "parameter",
        "attribute",
        "role",
        "web",
        "session",
        "locale",
        "localeHolder",
        "pageable",
        "form",
        "array",
        "list",
        "pagedList",
        "requestHolder",
        "injected",
        "uri",
        "reference",
        "helper",
        "threadLocal"
      })
  void eachVisitorHasTheirOwnAndAHitLoadsNothing(String how) {
    int loads = lastLoads(how + "/twice");
    Warnings.assertNone();
    assertThat(loads).isZero();
    assertThat(lastLoads(how + "/nested")).isZero();
    assertThat(lastLoads(how + "/after")).isEqualTo(2);
    Warnings.assertNone();
  }

  @ParameterizedTest
  @ValueSource(strings = {"holder/greeting", "notes/cards", "notes/loop", "notes/holes"})
  void soHaveModelAttributesAndTheItemsOfAValue(String path) {
    assertThat(lastLoads(path)).isZero();
    Warnings.assertNone();
  }

  @ParameterizedTest
  @CsvSource({
    "model/twice, captures a org.springframework.validation.support.BindingAwareModelMap",
    "prototype/twice, captures a dev.dollhouse.boot.LazyController$Report",
    "map/twice, captures a java.util.HashMap",
    "wrapped/twice, later captures a dev.dollhouse.boot.LazyController$Report",
    "filled/count, changes the dev.dollhouse.boot.LazyController$Search that it captured",
    "paging/twice, clears the thread-local `dev.dollhouse.boot.LazyController.PAGING`"
  })
  void aCallWithoutAKeyIsRightAndSaysWhyItLoads(String path, String warning) {
    assertThat(lastLoads(path)).isEqualTo(2);
    Warnings.assertOne(warning);
  }

  @ParameterizedTest
  @CsvSource({
    "optional/brand, 0",
    "optional/brandTwice, 0",
    "optional/brandAfter, 1",
    "reference/brand, 0",
    "reference/brandAfter, 1",
    "captured/twice, 0",
    "capturedWarm/twice, 0",
    "inSession/twice, 0",
    "page/twice, 0",
    "shelf/brandTwice, 0",
    "shelf/brandAfter, 1",
    "stream/each, 0"
  })
  void anEditShowsAtOnce(String path, int loadsOfHit) {
    for (String section : List.of("/data/", "/guests/")) {
      long id = lastId += 2;
      for (String edit :
          List.of(
              "insert into brand (id, name) values (#, 'Acme')",
              "insert into product (id, name, brand_id) values (#, 'Bed', #)",
              "update product set name = 'Cot' where id = #",
              "insert into product (id, name, brand_id) values (# + 1, 'Rug', #)",
              "update brand set name = 'Apex' where id = #",
              "delete from product where id = #")) {
        for (RunningShop each : List.of(cached, twin)) {
          each.bean(JdbcTemplate.class).update(edit.replace("#", "" + id));
        }
        String url = section + path + "?id=" + id;
        loadsOf(cached.guest(), twin.guest(), url);
        assertThat(loadsOf(cached.guest(), twin.guest(), url))
            .as("loads of %s after %s", url, edit)
            .isEqualTo(section.equals("/data/") ? loadsOfHit : 0);
      }
    }
  }

  @Test
  void anEntityThatTheControllerHasMarkedIsNotShared() {
    for (RunningShop each : List.of(cached, twin)) {
      each.bean(JdbcTemplate.class).update("insert into notice (id) values (1)");
    }
    for (int loads : List.of(1, 0)) {
      assertThat(loadsOf(cached.basic("ann"), twin.basic("ann"), "/marked?mark=false"))
          .isEqualTo(loads);
    }
    cached.bean(FragmentCache.class).clear();
    for (String name : List.of("ann", "ann", "bob")) {
      loadsOf(cached.basic(name), twin.basic(name), "/marked?mark=true");
    }
    Warnings.assertOne("uses a com.example.shop.Notice whose fields were set before");
  }

  @Test
  void norIsOneWhoseColumnItHasSet() {
    for (RunningShop each : List.of(cached, twin)) {
      each.bean(JdbcTemplate.class).update("insert into notice (id) values (2)");
    }
    for (String how : List.of("copy", "entity")) {
      for (String name : List.of("ann", "ann", "bob")) {
        loadsOf(cached.basic(name), twin.basic(name), "/bound/" + how);
      }
    }
    Warnings.assertOne("uses a com.example.shop.Notice whose fields were set before");
  }

  @ParameterizedTest
  @ValueSource(strings = {"textTwice", "textAfter"})
  void norIsWhatAGetterRemembersOfOneVisitor(String view) {
    for (String name : List.of("ann", "ann", "bob", "bob", "ann")) {
      loadsOf(cached.basic(name), twin.basic(name), "/remembering/" + view);
    }
    Warnings.assertNone();
  }

  @Test
  void aHandlerThatStreamsIsNotHeldBackByAModelAttribute() {
    cached.basic("ann").get("/progress").shows("sent true");
  }

  @ParameterizedTest
  @CsvSource({"missing, 404", "handled, 410", "denied, 403", "other, 500", "async/missing, 404"})
  void aFailureLateInALongPageGetsTheControllersReply(String how, int status) {
    String url = "/failing/" + how + "?lazy=";
    for (RunningShop shop : List.of(cached, twin)) {
      shop.basic("ann").get("/failing/denied?lazy=true").hasStatus(200);
      Browser bob = shop.basic("bob").header("Accept", "text/html");
      Reply eager = bob.get(url + false).hasStatus(status);
      assertThat(bob.get(url + true).hasStatus(status).text()).isEqualTo(eager.text());
    }
  }
}
