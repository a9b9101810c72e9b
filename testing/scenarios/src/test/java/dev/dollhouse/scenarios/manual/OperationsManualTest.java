package dev.dollhouse.scenarios.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.PurgeStatus;
import dev.dollhouse.ValueCache;
import dev.dollhouse.scenarios.site.FakeClock;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.testservers.Await;
import dev.dollhouse.testservers.Example;
import dev.dollhouse.testservers.Redis;
import dev.dollhouse.thymeleaf.CacheDialect;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.Context;

/** Runs the examples of dependencies, settings, limits and shared stores. */
class OperationsManualTest {
  private static final Path PROJECT = Path.of("../..");

  @AfterEach
  void dropTheStoresWarnings() {
    Warnings.take();
  }

  @Test
  void theDependenciesNameTheProjectsModules() throws IOException {
    assertNames("thymeleaf-dialect", Example.in("docs/setup.md", "<dependency>"));
    assertNames("spring-boot-starter", Example.in("docs/spring-boot.md", "<dependency>"));
  }

  @Test
  void theSettingsSwitchOnDevModeAndSetTheMemory() throws IOException {
    try (FragmentCache cache = cacheWith(Example.in("docs/settings.md", "dollhouse.mode"))) {
      assertThat(cache.engine().settings().memory().bytes()).isEqualTo(128L << 20);
      // Outside dev mode, this fails.
      cache.report().assertNoFindings();
    }
  }

  @Test
  void aNewPriceShowsAtOnceAndTheTimeOnlyAfterTheTtl() {
    String template = Example.in("docs/limits.md", "createNow").text();
    var clock = new FakeClock();
    try (FragmentCache cache = FragmentCache.builder().release("1").clock(clock).build()) {
      var engine = new TemplateEngine();
      engine.addDialect(new CacheDialect(cache));
      IntFunction<String> page =
          price -> engine.process(template, new Context(Locale.UK, Map.of("price", price)));

      String first = page.apply(12);
      assertThat(page.apply(14)).contains("14 as of");
      clock.advance(Duration.ofMinutes(9));
      assertThat(page.apply(12)).isEqualTo(first);
      clock.advance(Duration.ofMinutes(2));
      assertThat(page.apply(12)).contains("12 as of").isNotEqualTo(first);
    }
  }

  @Test
  void nodesWithTheSameStoreShareEntries() throws IOException {
    try (Redis redis = Redis.start()) {
      Example settings =
          Example.in("docs/stores.md", "dollhouse.store=")
              .replace("cache.internal:6379", redis.address());
      try (FragmentCache first = cacheWith(settings);
          FragmentCache second = cacheWith(settings)) {
        ValueCache<Object, String> onFirst = catalog(first, "first");
        ValueCache<Object, String> onSecond = catalog(second, "second");

        Await.until(
            "the second node gets the first one's value",
            () -> {
              String key = UUID.randomUUID().toString();
              return onFirst.get(key).equals("first")
                  && first.engine().settle()
                  && onSecond.get(key).equals("first");
            });
        assertThat(redis.keys()).allMatch(key -> key.startsWith("dollhouse:shop:"));
      }
    }
  }

  @Test
  void aPurgeIsPendingWhileTheStoreIsDown() {
    try (Redis redis = Redis.start();
        FragmentCache cache = FragmentCache.builder().release("1").store(redis.url()).build()) {
      redis.kill();

      PurgeStatus status =
          Example.in("docs/store-failures.md", "PENDING")
              .java()
              .given("cache", cache)
              .run("status");

      assertThat(status).isEqualTo(PurgeStatus.PENDING);
    }
  }

  private static ValueCache<Object, String> catalog(FragmentCache cache, String loaded) {
    return cache.values("catalog", Codec.text(), Duration.ofHours(1)).build(key -> loaded);
  }

  private static FragmentCache cacheWith(Example settings) throws IOException {
    var properties = new Properties();
    properties.load(new StringReader(settings.text()));
    FragmentCache.Builder builder = FragmentCache.builder().release("1");
    properties.forEach((name, value) -> builder.set((String) name, (String) value));
    return builder.build();
  }

  /** Checks a Maven dependency against a module's pom, and the page's Gradle line against both. */
  private static void assertNames(String module, Example dependency) throws IOException {
    String group = element("groupId", dependency);
    String artifact = element("artifactId", dependency);
    String version = element("version", dependency);

    assertThat(Files.readString(PROJECT.resolve(module).resolve("pom.xml")))
        .contains("<groupId>" + group + "<", "<artifactId>" + artifact + "<", ">" + version + "<");
    assertThat(Files.readString(PROJECT.resolve(dependency.page())))
        .contains("implementation(\"%s:%s:%s\")".formatted(group, artifact, version));
  }

  private static String element(String name, Example xml) {
    return xml.text().replaceFirst("(?s).*<" + name + ">(.*?)<.*", "$1");
  }
}
