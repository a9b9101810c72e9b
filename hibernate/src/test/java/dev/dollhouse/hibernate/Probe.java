package dev.dollhouse.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** A cached value, to tell whether a write purged it. */
final class Probe {
  private static final AtomicInteger NAMES = new AtomicInteger();

  private final ValueCache<String, String> value;
  private int loads;

  /** Caches what a step loads, with more tags if any are given. */
  Probe(FragmentCache cache, Runnable step, Object... tags) {
    value =
        cache
            .values("probe" + NAMES.incrementAndGet(), Codec.text(), Duration.ofHours(1))
            .tags(tags)
            .build(
                key -> {
                  step.run();
                  return "load " + ++loads;
                });
    assertThat(wasPurged()).isTrue();
    assertThat(wasPurged()).as("a probe that was just cached").isFalse();
  }

  /** Tells whether it was purged since the last call. */
  boolean wasPurged() {
    int before = loads;
    assertThat(value.get("")).isNotNull();
    return loads > before;
  }
}
