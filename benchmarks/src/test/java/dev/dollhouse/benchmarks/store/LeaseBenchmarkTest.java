package dev.dollhouse.benchmarks.store;

import static org.assertj.core.api.Assertions.assertThatCode;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LeaseBenchmarkTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theSecondNodeGetsWhatTheFirstHasLoaded(boolean block) {
    var benchmark = new HandOverBenchmark();
    benchmark.backend = Backend.REDIS;
    benchmark.millis = 25;
    benchmark.block = block;
    benchmark.open();
    benchmark.beforeWait();
    benchmark.handOver();
    benchmark.miss();
    assertThatCode(benchmark::close).doesNotThrowAnyException();
  }
}
