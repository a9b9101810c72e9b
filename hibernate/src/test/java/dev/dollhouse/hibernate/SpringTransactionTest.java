package dev.dollhouse.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.PurgeStatus;
import dev.dollhouse.ValueCache;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.support.TransactionTemplate;

class SpringTransactionTest extends ShopFixture {
  private final TransactionTemplate transaction =
      new TransactionTemplate(
          new DataSourceTransactionManager(new DriverManagerDataSource("jdbc:h2:mem:")));

  @Test
  void aManualPurgeWaitsForTheCommit() {
    Probe probe = tagged("catalog");
    transaction.executeWithoutResult(
        status -> {
          assertThat(CACHE.invalidate("catalog")).isEqualTo(PurgeStatus.AFTER_COMMIT);
          status.setRollbackOnly();
        });
    transaction.executeWithoutResult(
        status -> {
          CACHE.invalidate("catalog");
          assertThat(probe.wasPurged()).isFalse();
        });
    assertThat(probe.wasPurged()).isTrue();
  }

  @Test
  void soDoAValuesPutAndInvalidate() {
    ValueCache<String, String> names =
        CACHE.values("names", Codec.text(), Duration.ofHours(1)).build(key -> "loaded");
    transaction.executeWithoutResult(
        status -> {
          assertThat(names.put("a", "given")).isEqualTo(PurgeStatus.AFTER_COMMIT);
          assertThat(names.get("a")).isEqualTo("loaded");
        });
    transaction.executeWithoutResult(
        status -> {
          assertThat(names.invalidate("a")).isEqualTo(PurgeStatus.AFTER_COMMIT);
          assertThat(names.get("a")).isEqualTo("given");
        });
    assertThat(names.get("a")).isEqualTo("loaded");
  }
}
