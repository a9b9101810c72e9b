package dev.dollhouse.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportBenchmarkTest {
  @ParameterizedTest
  @ValueSource(strings = {"prod", "dev"})
  void theReportHasEachBlock(String mode) {
    var benchmark = new ReportBenchmark();
    benchmark.blocks = 3;
    benchmark.mode = mode;
    benchmark.open();
    assertThat(benchmark.report().blocks()).hasSize(3);
    assertThatCode(benchmark::close).doesNotThrowAnyException();
  }
}
