package dev.dollhouse.benchmarks.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.dollhouse.benchmarks.catalog.Alphabet;
import dev.dollhouse.benchmarks.catalog.Catalog;
import dev.dollhouse.benchmarks.catalog.ModelKind;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class PageContestantTest {
  private static final Catalog CATALOG = new Catalog(100, 560, Alphabet.NON_ASCII, ModelKind.KEYED);

  @ParameterizedTest
  @EnumSource
  void servesTheUncachedPageInBothEncodingsWithoutRendering(PageContestant contestant)
      throws IOException {
    try (Site site = new Site(contestant, CATALOG)) {
      assertThatNoException().isThrownBy(new PageReferee(site)::checkReplies);
    }
  }

  @Test
  void aSiteInItsOwnProcessCountsItsCpuAndChecksItsRenders(@TempDir Path folder)
      throws IOException {
    Path log = folder.resolve("log");
    try (var site = new SiteProcess(PageContestant.FLOOR, 10, log)) {
      long before = site.usage(0).cpuNanos();
      site.sendOnEach(Call.UNCACHED);

      assertThat(site.usage(SiteProcess.CONNECTIONS).cpuNanos()).isGreaterThan(before);
      assertThatIOException().isThrownBy(() -> site.usage(1));
      assertThat(log).content().contains("FLOOR rendered 0 pages instead of 1");
    }
  }

  @Test
  void refereeRefusesARenderThatItDidNotExpect() throws IOException {
    try (Site site = new Site(PageContestant.FLOOR, CATALOG);
        Connection connection = site.connect()) {
      connection.send(Call.UNCACHED);

      assertThatIllegalStateException()
          .isThrownBy(() -> new PageReferee(site).checkRenders(0))
          .withMessage("FLOOR rendered 1 pages instead of 0");
    }
  }
}
