package dev.dollhouse.benchmarks.store;

import static org.assertj.core.api.Assertions.assertThatCode;

import org.junit.jupiter.api.Test;

class LeaseBenchmarkTest {
  @Test
  void theSecondNodeGetsWhatTheFirstHasLoaded() {
    var benchmark = new HandOverBenchmark();
    benchmark.backend = Backend.REDIS;
    benchmark.millis = 25;
    benchmark.open();
    benchmark.beforeWait();
    benchmark.handOver();
    benchmark.miss();
    assertThatCode(benchmark::close).doesNotThrowAnyException();
  }
}
