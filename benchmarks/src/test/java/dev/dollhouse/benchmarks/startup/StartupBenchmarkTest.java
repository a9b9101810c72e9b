package dev.dollhouse.benchmarks.startup;

import static org.assertj.core.api.Assertions.assertThatCode;

import org.junit.jupiter.api.Test;

class StartupBenchmarkTest {
  @Test
  void theFolderAndTheJarAreFingerprintedAndSearched() throws Exception {
    var benchmark = new StartupBenchmark();
    benchmark.classes = 1000;
    benchmark.write();
    benchmark.folder();
    benchmark.jar();
    benchmark.named();
    assertThatCode(benchmark::close).doesNotThrowAnyException();
  }

  @Test
  void tomcatSeesTheClassesAsAWar() throws Exception {
    var benchmark = new StartupBenchmark();
    benchmark.classes = 10;
    benchmark.write();
    benchmark.war();
    assertThatCode(benchmark::close).doesNotThrowAnyException();
  }
}
