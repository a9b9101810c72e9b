package dev.dollhouse.scenarios.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;

class LoggingContextTest {
  @Test
  void aLoaderOnAnotherThreadHasTheEntriesThatTheApplicationReads() {
    Thread caller = Thread.currentThread();
    var loads = new AtomicInteger();
    try (FragmentCache cache = FragmentCache.builder().release("1").build()) {
      ValueCache<String, String> names =
          cache
              .values("names", Codec.text(), Duration.ofHours(1))
              .timeout(Duration.ofMinutes(1))
              .build(
                  key ->
                      MDC.get("shopper")
                          + " "
                          + (Thread.currentThread() == caller)
                          + " "
                          + loads.incrementAndGet());

      MDC.put("shopper", "ann");
      assertThat(names.get("")).isEqualTo("ann false 1");
      MDC.remove("shopper");
      assertThat(names.get("")).isEqualTo("null false 2");
      MDC.put("shopper", "ann");
      MDC.put("onlyLogged", "17");
      assertThat(names.get("")).isEqualTo("ann false 1");
    } finally {
      MDC.clear();
    }
  }
}
