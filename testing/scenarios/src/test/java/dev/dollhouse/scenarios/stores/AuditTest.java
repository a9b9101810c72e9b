package dev.dollhouse.scenarios.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.report.StoreAudit;
import dev.dollhouse.testservers.Database;
import org.junit.jupiter.api.Test;

/** The audit of the memory and SQL stores. */
class AuditTest extends OnAuditedStore {
  @Test
  void inMemory() {
    FragmentCache cache = cache("memory");

    assertAuditsAndDeletes(cache);
    assertThatIllegalArgumentException().isThrownBy(() -> cache.deleteEntries(" "));
  }

  @Test
  void onPostgres() {
    assertAuditsAndDeletes(Database.postgres().newDatabase());
  }

  @Test
  void onMariaDb() {
    assertAuditsAndDeletes(Database.mariadb().newDatabase());
  }

  @Test
  void onH2() {
    assertAuditsAndDeletes(Database.h2().newDatabase());
  }

  @Test
  void aTemplatesBlockIsDeletedByTheNameInTheReport() throws Exception {
    String url = Database.h2().newDatabase();
    Node node = node(builder -> builder.store(url).mode("dev"));
    settle(node.cache());
    node.guest().get("stores/greeting").wasMiss();

    assertThat(node.cache().deleteEntries(node.cache().report().blocks().get(0).name())).isOne();

    node.guest().get("stores/greeting").wasMiss();
  }

  @Test
  void aLargeTableIsEstimatedFromASample() {
    String url = Database.postgres().newDatabase();
    FragmentCache cache = cache(url);
    Database.execute(
        url,
        """
        INSERT INTO dollhouse_entry
        SELECT MD5(n::text), 'blog', CASE n % 4 WHEN 0 THEN 'menu' ELSE 'footer' END, 9e15, 0, 0, 100, ''
        FROM generate_series(1, 40000) n
        """);

    StoreAudit audit = cache.audit();

    assertThat(audit.sampled()).isEqualTo(10_000);
    assertThat(audit.keys()).isBetween(38_000L, 42_000L);
    assertThat(group(audit, "menu (namespace blog)").bytes()).isBetween(900_000L, 1_100_000L);
  }

  @Test
  void aFrozenDatabaseFailsTheAudit() {
    Database postgres = Database.postgres();

    assertFailsWhile(postgres::freeze, postgres::thaw, cache(postgres.newDatabase()));
  }
}
