package dev.dollhouse.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.store.sql.Connections;
import dev.dollhouse.internal.store.sql.SqlStore;
import dev.dollhouse.spi.RemoteStore;
import dev.dollhouse.testservers.Await;
import dev.dollhouse.testservers.Database;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SqlStoreTest {
  private static final long CAP = 2_000_000;

  abstract static class SqlContract extends NativeLogContract {
    final Database database;
    final String url;

    SqlContract(Database database) {
      this.database = database;
      this.url = database.newDatabase();
    }

    @Override
    protected RemoteStore connect(String name) {
      return new SqlStore(
          new Connections.Own(Connections.Own.driverFor(url), url),
          name,
          CAP,
          () -> Instant.ofEpochMilli(now));
    }

    long number(String query) throws SQLException {
      try (var connection = DriverManager.getConnection(url);
          var statement = connection.createStatement();
          var rows = statement.executeQuery(query)) {
        rows.next();
        return rows.getLong(1);
      }
    }

    synchronized void advance(Duration time) {
      now += time.toMillis();
    }

    void fill(Store node, String prefix, int count, int bytes, Duration ttl) {
      Position head = node.exchange(Position.NONE, List.of()).head();
      for (int i = 0; i < count; i++) {
        node.put(entry(prefix + i, "x".repeat(bytes), ttl, head), now);
      }
      assertThat(node.flush(Duration.ofSeconds(30))).isTrue();
    }

    @Test
    void expiredAndClearedRowsAreSwept() throws SQLException {
      fill(store, "short", 700, 10, Duration.ofMinutes(1));
      fill(store, "long", 600, 10, Duration.ofDays(1));
      advance(Duration.ofHours(1));
      tidy();
      assertThat(number("SELECT COUNT(*) FROM dollhouse_entry")).isEqualTo(600);
      append(Purge.ALL);
      fill(store, "new", 3, 10, Duration.ofDays(1));
      tidy();
      assertThat(number("SELECT COUNT(*) FROM dollhouse_entry")).isEqualTo(3);
    }

    @Test
    void theSizeCapDropsWhatExpiresFirst() throws SQLException {
      fill(store, "long", 50, 20_000, Duration.ofDays(1));
      fill(store, "short", 100, 20_000, Duration.ofHours(1));
      tidy();
      assertThat(number("SELECT SUM(bytes) FROM dollhouse_entry")).isBetween(CAP - 30_000, CAP);
      assertThat(find(now, entry("long0", ""), entry("long49", ""))).doesNotContainNull();
    }

    @Test
    void writesDoNotOutrunTheSweeps() throws SQLException {
      // Making room for the large entries takes several batches of these.
      fill(store, "small", 3000, 600, Duration.ofHours(1));
      for (int round = 0; round < 5; round++) {
        fill(store, "large" + round + "-", 40, 20_000, Duration.ofDays(1));
        assertThat(number("SELECT SUM(bytes) FROM dollhouse_entry"))
            .isBetween(CAP - 30_000, CAP + CAP / 10);
      }
    }

    @Test
    void theLogOfANamespaceThatNobodyRenewsExpires() throws SQLException {
      otherNode("retired").exchange(Position.NONE, List.of(Purge.tag("a")));
      Position head = append(Purge.tag("b"));
      advance(Duration.ofDays(32));
      assertThat(append()).isEqualTo(head);
      tidy();
      assertThat(number("SELECT COUNT(*) FROM dollhouse_log")).isOne();
      assertThat(number("SELECT COUNT(*) FROM dollhouse_purge")).isOne();
    }

    @Test
    void twoNodesWriteTheSameKeysDuringSweeps() {
      Store other = otherNode(namespace);
      Stream.<Runnable>of(
              () ->
                  IntStream.range(0, 5)
                      .forEach(i -> fill(store, "k", 200, 20_000, Duration.ofHours(1 + i))),
              () ->
                  IntStream.range(0, 5)
                      .forEach(i -> fill(other, "k", 200, 20_000, Duration.ofHours(9 + i))),
              () -> IntStream.range(0, 20).forEach(i -> backend.store().sweep()))
          .map(work -> CompletableFuture.runAsync(work, task -> new Thread(task).start()))
          .toList()
          .forEach(CompletableFuture::join);
      assertThat(((SharedStore) store).failures() + ((SharedStore) other).failures()).isZero();
    }

    @Test
    void droppedTablesComeBackWithANewGeneration() {
      Position before = append(Purge.tag("a"));
      Database.execute(
          url,
          "DROP TABLE dollhouse_entry",
          "DROP TABLE dollhouse_purge",
          "DROP TABLE dollhouse_log");
      assertThat(headOnceReachable().generation()).isNotEqualTo(before.generation());
    }

    Position headOnceReachable() {
      Await.until("the log", () -> catchThrowable(this::append) == null);
      return append();
    }
  }

  abstract static class ServerContract extends SqlContract {
    ServerContract(Database database) {
      super(database);
    }

    @Test
    void aRestartChangesTheGeneration() {
      Position before = append(Purge.tag("a"));
      assertThat(otherNode(namespace).exchange(before, List.of()).head()).isEqualTo(before);
      database.restart();
      assertThat(headOnceReachable().generation()).isNotEqualTo(before.generation());
    }
  }

  @Nested
  @Tag("slow")
  class OnPostgres extends ServerContract {
    OnPostgres() {
      super(Database.postgres());
    }
  }

  @Nested
  @Tag("slow")
  class OnMariaDb extends ServerContract {
    OnMariaDb() {
      super(Database.mariadb());
    }
  }

  @Nested
  class OnH2 extends SqlContract {
    OnH2() {
      super(Database.h2());
    }
  }
}
