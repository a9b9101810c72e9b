package dev.dollhouse.boot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.ValueCache;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/** The same writes with the store in the application's own database. */
class SqlStoreTest extends WritesTest {
  private static final String BRAND = "select name from brand where id = 9";

  @Override
  RunningShop start() {
    return new RunningShop("--dollhouse.store=datasource");
  }

  @Test
  void aCallerInAReadOnlyTransactionStoresAndKeepsItsTransaction() {
    var loads = new AtomicInteger();
    ValueCache<String, String> names =
        cache
            .values("names", Codec.text(), Duration.ofHours(1))
            .build(key -> key + loads.incrementAndGet());
    JdbcTemplate sql = shop.bean(JdbcTemplate.class);
    TransactionTemplate readOnly = transaction();
    readOnly.setReadOnly(true);

    readOnly.executeWithoutResult(
        status -> {
          // H2 lets a read-only transaction write, which shows whether anyone else commits it.
          sql.update("update brand set name = 'Uncommitted' where id = 9");
          assertThat(names.get("tea")).isEqualTo("tea1");
          assertThat(sql.queryForObject(BRAND, String.class)).isEqualTo("Uncommitted");
          status.setRollbackOnly();
        });

    assertThat(sql.queryForObject(BRAND, String.class)).isEqualTo("Brand 9");
    assertThat(names.get("tea")).isEqualTo("tea1");
    assertThat(cache.audit().groups()).anyMatch(group -> group.name().contains("names"));
    assertThat(cache.engine().store().failures()).isZero();
  }
}
