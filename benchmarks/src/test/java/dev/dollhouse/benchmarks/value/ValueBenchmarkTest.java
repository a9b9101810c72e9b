package dev.dollhouse.benchmarks.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.dollhouse.benchmarks.store.Backend;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ValueBenchmarkTest {
  @ParameterizedTest
  @EnumSource
  void acceptsARunOfHits(ValueContestant contestant) throws Exception {
    ValueBenchmark benchmark = filled(contestant);
    assertThat(benchmark.hits()).isEqualTo(100 * 100);
    assertThatCode(benchmark::close).doesNotThrowAnyException();
  }

  @Test
  void refusesARunThatLoadedAgain() throws Exception {
    ValueBenchmark benchmark = filled(ValueContestant.IN_REQUEST);
    benchmark.cache.clear();
    benchmark.hits();
    assertThatIllegalStateException()
        .isThrownBy(benchmark::close)
        .withMessage("100 keys took 200 loads");
  }

  @Test
  void coldValuesComeFromTheStore() throws Exception {
    var benchmark = new ColdValueBenchmark();
    benchmark.backend = Backend.MEMCACHED;
    benchmark.contestant = ValueContestant.DOLLHOUSE;
    benchmark.content = Content.SMALL_TEXT;
    benchmark.fill();
    benchmark.emptyNearCache();
    assertThat(benchmark.hits()).isEqualTo(100 * 100);
    assertThatCode(benchmark::close).doesNotThrowAnyException();
  }

  private static ValueBenchmark filled(ValueContestant contestant) {
    var benchmark = new ValueBenchmark();
    benchmark.contestant = contestant;
    benchmark.content = Content.SMALL_TEXT;
    benchmark.fill();
    return benchmark;
  }
}
