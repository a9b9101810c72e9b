package dev.dollhouse;

import static dev.dollhouse.testservers.Fuzz.acceptsOrRefuses;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.internal.block.Durations;
import dev.dollhouse.internal.block.Options;
import dev.dollhouse.internal.settings.Setting;
import dev.dollhouse.internal.store.redis.RedisUrl;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever the text, a parser gives a value or says what is wrong. No store is opened. */
class ParsersFuzzTest {
  @Test
  void durations() {
    acceptsOrRefuses(
        text ->
            assertThat(Durations.of("ttl", text)).isBetween(Duration.ofMillis(1), Durations.MAX),
        "ttl=",
        "1.5h30m",
        "1 hour, and 2 s",
        "P1DT1H0.5S");
  }

  @Test
  void vary() {
    acceptsOrRefuses(
        text -> Options.vary(text, Set.of("tenant")), "Use one of", "user, tenant", "header : X-A");
  }

  @Test
  void ignore() {
    acceptsOrRefuses(Options::ignore, "ignore takes", "a, session.b", "*");
  }

  @Test
  void until() {
    acceptsOrRefuses(
        Options::until, "until=", "2030-01-31", "2030-01-31 09:00:00.5+01:00[Europe/Paris]");
  }

  @Test
  void conditionsAndNames() {
    acceptsOrRefuses(Options::flag, "if=", " true");
    acceptsOrRefuses(Options::name, "name=", "side bar");
  }

  @Test
  void tagsAndPatterns() {
    try (FragmentCache cache = FragmentCache.builder(Map.of()).release("test").build()) {
      acceptsOrRefuses(cache::invalidate, "A tag or pattern", "product/42, a");
      acceptsOrRefuses(cache::invalidateMatching, "A tag or pattern", "product/*-?");
    }
  }

  @Test
  void settingNames() {
    acceptsOrRefuses(Setting::named, "is not a setting", "dollhouse.mode", "DOLLHOUSE_MAX_MEMORY");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ENABLED           | true             | off
      MODE              | dev              | production
      STORE             | memory           | java:comp/env/a/b
      MAX_MEMORY        | 64MB             | 1.5 GiB
      PURGE_AGAIN_AFTER | none             | 5s
      NAMESPACE         | shop             | a.b-c
      RELEASE           | 1.0              | a b
      ROLES             | a, b             | c
      PAGES             | / 5m, *.html 1 h | /a/* 1h tags = a + b stale=1m params= status=404 stated-lifetime
      """)
  void settingValues(Setting setting, String sample, String another) {
    FragmentCache.Builder builder = FragmentCache.builder(Map.of());
    acceptsOrRefuses(
        text -> builder.set(setting.fullName(), text), setting.fullName(), sample, another);
  }

  @Test
  void redisUrls() {
    acceptsOrRefuses(
        text -> assertThat(RedisUrl.parse(text).hosts()).isNotEmpty(),
        ". ",
        "rediss://a:p%40@[::1]:7000/2",
        "redis-sentinel://a,b:1?master=m%41&sentinel-password=p");
  }
}
