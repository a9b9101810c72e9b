package dev.dollhouse.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.thymeleaf.CacheDialect;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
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
}
