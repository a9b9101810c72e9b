package dev.dollhouse.spring;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.Cache;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.caffeine.CaffeineCacheManager;

class SpringCacheMetersTest {
  @EnableCaching
  @EnableAutoConfiguration
  static class Application {}

  @Test
  void aWatchedCacheHasItsMetersAndTheyCountOnlyTheApplicationsReads() {
    new ApplicationContextRunner()
        .withUserConfiguration(Application.class)
        .withPropertyValues(
            "dollhouse.release=1",
            "spring.cache.cache-names=titles",
            "spring.cache.caffeine.spec=recordStats")
        .run(
            context -> {
              Cache titles =
                  requireNonNull(context.getBean(CaffeineCacheManager.class).getCache("titles"));
              ValueCache<Long, String> entries =
                  context
                      .getBean(FragmentCache.class)
                      .values("entries", Codec.text(), Duration.ofHours(1))
                      .build(id -> titles.get(id, String.class));

              titles.put(1L, "Emma");
              assertThat(entries.get(1L)).isEqualTo("Emma");
              assertThat(entries.get(1L)).isEqualTo("Emma");
              titles.put(1L, "Persuasion");
              assertThat(entries.get(1L)).isEqualTo("Persuasion");

              var hits = context.getBean(MeterRegistry.class).get("cache.gets");
              assertThat(hits.tags("cache", "titles", "result", "hit").functionCounter().count())
                  .isEqualTo(2);
            });
  }
}
