package dev.dollhouse.benchmarks.store;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.dollhouse.benchmarks.catalog.Alphabet;
import dev.dollhouse.benchmarks.catalog.Catalog;
import dev.dollhouse.benchmarks.catalog.ModelKind;
import dev.dollhouse.benchmarks.contest.Referee;
import dev.dollhouse.benchmarks.contest.Shop;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoreBenchmarkTest {
  private static final Catalog SMALL = new Catalog(3, 560, Alphabet.NON_ASCII, ModelKind.KEYED);

  @ParameterizedTest
  @CsvSource({
    "REDIS,LOOP,false",
    "REDIS,BATCH,false",
    "MEMCACHED,BATCH,false",
    "H2,BATCH,false",
    "MEMCACHED,LOOP,true",
    "MEMCACHED,BATCH,true"
  })
  void givesTheUncachedPageFromTheStore(Backend backend, Reader reader, boolean jsp)
      throws Exception {
    var benchmark = new StoreBenchmark();
    benchmark.backend = backend;
    benchmark.reader = reader;
    benchmark.jsp = jsp;
    try (Shop uncached = benchmark.openUncachedShop(SMALL);
        Shop shop = benchmark.openShop(SMALL)) {
      var referee = new Referee(benchmark.contestant(), SMALL, uncached);
      assertThatCode(() -> benchmark.prepare(referee, shop)).doesNotThrowAnyException();
    } finally {
      benchmark.afterShop();
    }
  }
}
