package dev.dollhouse.benchmarks.purge;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.dollhouse.benchmarks.store.Backend;
import org.junit.jupiter.api.Test;

class PurgeBenchmarkTest {
  @Test
  void acceptsARunThatPurgedTheEntries() {
    PurgeBenchmark benchmark = filled();
    benchmark.purge();
    assertThatCode(benchmark::close).doesNotThrowAnyException();
  }

  @Test
  void refusesARunThatLeftTheEntries() {
    assertThatIllegalStateException()
        .isThrownBy(filled()::close)
        .withMessageContaining("do not show edition 2");
  }

  private static PurgeBenchmark filled() {
    var benchmark = new PurgeBenchmark();
    benchmark.backend = Backend.MEMORY;
    benchmark.entries = 2000;
    benchmark.fill();
    return benchmark;
  }
}
