package dev.dollhouse.scenarios.pages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.PageRule;
import dev.dollhouse.scenarios.site.Container;
import dev.dollhouse.scenarios.site.Jetty;
import dev.dollhouse.scenarios.site.Tomcat;
import dev.dollhouse.servlet.DollhouseInitializer;
import java.time.Duration;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The setting {@code dollhouse.pages}, as people type it. */
class RulesTest {
  private static Application withRules(
      Container container, Consumer<FragmentCache.Builder> settings) throws Exception {
    return new Application(
        container,
        settings,
        (context, cache) -> {
          new DollhouseInitializer(cache).onStartup(Set.of(), context);
          context.addServlet("pages", Application.servlet(Handler.hello())).addMapping("/");
        });
  }

  private static Application withRules(String rules) throws Exception {
    return withRules(new Jetty(), builder -> builder.set("dollhouse.pages", rules));
  }

  private static void assertLasts(Application application, String path, int minutes) {
    application.guest().get(path).wasStored();
    application.clock.advance(Duration.ofMinutes(minutes).minusSeconds(1));
    application.guest().get(path).wasHit();
    application.clock.advance(Duration.ofSeconds(2));
    application.guest().get(path).wasStored();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/ 5m, /products/* 90m",
        "/ 5M,/products/* 1h30m,",
        "\n    /            5 minutes\r\n    /products/*\tPT1H30M\n\n",
        "/ 300s , /products/* 1h 30m",
        "/\u00a05m, /products/* 1 hour 30 minutes Tags = a + b STALE=1m",
        "/ 5m params=, /products/* 90m params= ignore-no-cache",
        "/ 5m stale=1m, /products/* 90m stale=1h30m tags=a"
      })
  void rulesAreReadHoweverTheyAreSpaced(String rules) throws Exception {
    try (Application application = withRules(rules)) {
      assertLasts(application, "/", 5);
      assertLasts(application, "/products/7", 90);
      assertThat(application.guest().get("/about").headers("Cache-Status")).isEmpty();
    }
  }

  @Test
  void anEmptyListOfParametersDoesNotSwallowTheNextOption() throws Exception {
    try (Application application = withRules("/news 5m params= tags=news")) {
      application.guest().get("/news").wasStored();
      application.guest().get("/news?page=2").wasBypassed("parameter page");
      application.cache.invalidate("news");
      application.guest().get("/news").wasStored();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Jetty", "Tomcat"})
  void anExactPathWinsOverTheLongestPrefixAndThatOverAnExtension(String container)
      throws Exception {
    String rules = "*.html 1m, /a/* 2m, /a/b/* 3m, /a/b/c.html 4m, / 5m, /café 6m";
    try (Application application =
        withRules(
            container.equals("Jetty") ? new Jetty() : new Tomcat(),
            builder -> builder.set("dollhouse.pages", rules))) {
      assertLasts(application, "/ab/c.html", 1);
      assertLasts(application, "/a", 2);
      assertLasts(application, "/a/c.html", 2);
      assertLasts(application, "/a/b/d.html", 3);
      assertLasts(application, "/a/b/c.html", 4);
      assertLasts(application, "/", 5);
      assertLasts(application, "/caf%C3%A9", 6);
      assertThat(application.guest().get("/ab").headers("Cache-Status")).isEmpty();
      application.guest().get("/a/" + "x".repeat(900)).wasBypassed("the URL is too long");
    }
  }

  @Test
  void theBuildersRuleComesBeforeTheSettings() throws Exception {
    try (Application application =
        withRules(
            new Jetty(),
            builder ->
                builder
                    .set("dollhouse.pages", "/a 5m")
                    .page(PageRule.of("/a", Duration.ofMinutes(1))))) {
      assertLasts(application, "/a", 1);
    }
  }

  @Test
  void aBlankSettingCachesNoPage() throws Exception {
    try (Application application = withRules(" \n")) {
      assertThat(application.guest().get("/").shows("Hello").headers("Cache-Status")).isEmpty();
    }
  }

  @Test
  void aDisabledCacheStoresNoPage() throws Exception {
    try (Application application =
        withRules(new Jetty(), builder -> builder.set("dollhouse.pages", "/ 5m").enabled(false))) {
      application.guest().get("/").shows("Hello");

      assertThat(application.guest().get("/").shows("Hello").headers("Cache-Status"))
          .noneMatch(status -> status.contains("hit") || status.contains("stored"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      /about | no ttl
      /about tags=a | no ttl
      /about=5m | no ttl
      /about 300 | 300
      /about 0s | ttl
      /about 31d | 30 days
      /about forever | forever
      about 5m | not a path pattern
      /products/** 5m | not a path pattern
      /products/*/reviews 5m | not a path pattern
      /search?q=tea 5m | /search?q=tea
      https://shop.example/ 5m | not a path pattern
      /a 5m; /b 1h | /a 5m; /b 1h
      /a 5m tag=x | is not an option
      /a 5m no-cache | is not an option
      /a 5m tags=x,y | no ttl
      /a 5m tags= | tags
      /a 5m status= | status
      /a 5m status=500 | 200, 301 and 404
      /a 5m status=gone | 200, 301 and 404
      /a 5m stale=60 | stale
      /a 5m, /a 1h | Remove one
      """)
  void aBadRuleStopsStartUpAndSaysWhy(String rules, String words) {
    assertThatThrownBy(() -> FragmentCache.builder().set("dollhouse.pages", rules))
        .hasMessageContainingAll("dollhouse.pages", words);
  }

  @Test
  void theBuilderRefusesTwoRulesWithOnePattern() {
    PageRule rule = PageRule.of("/a", Duration.ofMinutes(1));

    assertThatThrownBy(() -> FragmentCache.builder().page(rule).page(rule))
        .hasMessageContaining("/a has two page rules");
  }
}
