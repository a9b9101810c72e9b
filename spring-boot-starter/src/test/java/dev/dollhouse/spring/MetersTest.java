package dev.dollhouse.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import dev.dollhouse.spi.Cdn;
import dev.dollhouse.testservers.Await;
import dev.dollhouse.thymeleaf.CacheDialect;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.thymeleaf.context.Context;
import org.thymeleaf.spring6.SpringTemplateEngine;

class MetersTest {
  @Test
  void blocksPastTheBoundShareALabel() {
    var meters = new SimpleMeterRegistry();
    try (FragmentCache cache = FragmentCache.builder().release("1").build()) {
      new DollhouseMeters(() -> cache).bindTo(meters);
      var templates = new SpringTemplateEngine();
      templates.addDialect(new CacheDialect(cache));
      for (int i = 0; i < 250; i++) {
        templates.process("<p cache:ttl='1h' cache:name='b" + i + "'>text</p>", new Context());
      }
    }
    assertThat(meters.get("dollhouse.block.misses").counters()).hasSize(201);
    assertThat(meters.get("dollhouse.block.misses").tag("block", "other").counter().count())
        .isEqualTo(50);
  }

  @Test
  void memoryAndEvictionsAreMeasured() {
    var meters = new SimpleMeterRegistry();
    try (FragmentCache cache = FragmentCache.builder().release("1").maxMemory(100_000).build()) {
      new DollhouseMeters(() -> cache).bindTo(meters);
      ValueCache<Integer, String> values =
          cache.values("texts", Codec.text(), Duration.ofHours(1)).build(key -> "x".repeat(5000));
      // A key that is asked for only once might not be admitted.
      for (int key = 0; key < 30; key++) {
        values.get(key);
        values.get(key);
      }

      double entries = meters.get("dollhouse.memory.entries").gauge().value();
      assertThat(entries).isBetween(4.0, 9.0);
      assertThat(meters.get("dollhouse.memory.used").gauge().value())
          .isBetween(10_000 * entries, 11_000 * entries);
      assertThat(meters.get("dollhouse.memory.max").gauge().value()).isEqualTo(100_000);
      assertThat(meters.get("dollhouse.memory.evictions").functionCounter().count())
          .isEqualTo(30 - entries);
    }
  }

  @Test
  void aCdnThatIsDownShowsAsLagAndErrors() {
    var meters = new SimpleMeterRegistry();
    Cdn down =
        tags -> {
          throw new Cdn.RetryLater("busy", Duration.ofHours(1));
        };
    try (FragmentCache cache = FragmentCache.builder().release("1").cdn(down).build()) {
      new DollhouseMeters(() -> cache).bindTo(meters);

      Await.until(
          "the lag grows",
          () -> meters.get("dollhouse.cdn.lag").timeGauge().value(TimeUnit.MILLISECONDS) > 100);
      assertThat(meters.get("dollhouse.cdn.errors").functionCounter().count()).isOne();
    }
  }
}
