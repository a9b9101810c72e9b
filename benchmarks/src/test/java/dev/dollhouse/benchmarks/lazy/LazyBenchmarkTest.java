package dev.dollhouse.benchmarks.lazy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LazyBenchmarkTest {
  @ParameterizedTest
  @EnumSource
  void eachViewShowsTheTable(LazyContestant contestant) throws Exception {
    for (boolean jsp : List.of(false, true)) {
      var benchmark = new LazyBenchmark();
      benchmark.contestant = contestant;
      benchmark.jsp = jsp;
      benchmark.rows = 2;
      benchmark.open();
      benchmark.request();
      assertThat(benchmark.request().text())
          .isEqualTo("<ul><li>Post 1: 0</li><li>Post 2: 0</li></ul>");
      assertThatCode(benchmark::close).doesNotThrowAnyException();
    }
  }
}
