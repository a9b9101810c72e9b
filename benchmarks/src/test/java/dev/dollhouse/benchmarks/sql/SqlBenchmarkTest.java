package dev.dollhouse.benchmarks.sql;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.dollhouse.benchmarks.store.Backend;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlBenchmarkTest {
  @ParameterizedTest
  @CsvSource({"true, 1", "true, 3", "false, 3"})
  void acceptsARun(boolean watched, int rows) throws Exception {
    SqlBenchmark benchmark = opened(watched, rows);
    benchmark.select();
    benchmark.load();
    benchmark.update();
    assertThatCode(benchmark::close).doesNotThrowAnyException();
  }

  @Test
  void refusesARunWhoseWritesWereNotWatched() {
    SqlBenchmark benchmark = opened(false, 1);
    benchmark.watched = true;
    assertThatIllegalStateException()
        .isThrownBy(benchmark::close)
        .withMessage("The value is 1 posts, 0 likes");
  }

  private static SqlBenchmark opened(boolean watched, int rows) {
    var benchmark = new SqlBenchmark();
    benchmark.watched = watched;
    benchmark.database = Backend.H2;
    benchmark.rows = rows;
    benchmark.open();
    return benchmark;
  }
}
