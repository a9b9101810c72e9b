package dev.dollhouse.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** A cached text, and how often it was computed. */
final class Shown {
  private static final AtomicInteger NAMES = new AtomicInteger();

  private final ValueCache<String, String> value;
  private int loads;

  Shown(FragmentCache cache, Supplier<?> content) {
    this(cache, "shown" + NAMES.incrementAndGet(), content);
  }

  /** Creates the value. Nodes on one store share it if they give the same name. */
  Shown(FragmentCache cache, String name, Supplier<?> content) {
    value =
        cache
            .values(name, Codec.text(), Duration.ofHours(1))
            .build(
                key -> {
                  loads++;
                  return String.valueOf(content.get());
                });
  }

  String get() {
    return value.get("");
  }

  boolean isHit() {
    int before = loads;
    assertThat(get()).isNotNull();
    return loads == before;
  }
}
