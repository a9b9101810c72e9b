package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.testservers.Await;
import dev.dollhouse.testservers.Database;
import dev.dollhouse.testservers.Redis;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;

/**
 * Keeps a crowd in the shop on each store, with far more pages than fit. Only {@code scripts/soak}
 * runs it, since its name does not end as a test's does.
 */
class Soak {
  private static final Duration TIME = Duration.ofSeconds(Long.getLong("soak.seconds", 60));
  private static final int ROUNDS = 8;
  private static final long MB = 1 << 20;
  private static final long HEAP_SLACK = 3 * MB;
  private static final long THREAD_SLACK = 8;

  private record Sample(long heap, long threads, long store, long offered) {}

  @Test
  void memory() throws Exception {
    soak("memory", 0, () -> 0L); // This store is part of the heap.
  }

  @Test
  void redis() throws Exception {
    try (Redis redis = Redis.start("--maxmemory", "3mb", "--maxmemory-policy", "volatile-lru")) {
      soak(
          redis.url(),
          3 * MB + MB / 4, // Buffers come on top.
          () ->
              Long.valueOf(
                  redis.text("INFO", "memory").replaceFirst("(?s).*?used_memory:(\\d+).*", "$1")));
    }
  }

  @Test
  void postgres() throws Exception {
    String url = Database.postgres().newDatabase();
    soak(url, MB, () -> bytesIn(url));
  }

  private static long bytesIn(String url) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement();
        ResultSet sum = statement.executeQuery("SELECT SUM(bytes) FROM dollhouse_entry")) {
      return sum.next() ? sum.getLong(1) : 0;
    }
  }

  private static void soak(String store, long cap, Callable<Long> storeSize) throws Exception {
    var shop =
        new RunningShop(
            Server.JETTY_12_WITH_STORE_CLIENTS,
            "-Xmx256m",
            "-XX:MarkSweepDeadRatio=0", // Or a full collection leaves some garbage in place.
            "-Ddollhouse.store=" + store,
            "-Ddollhouse.max-memory=2MB",
            "-Ddollhouse.sql.max-size=1MB");
    List<Sample> samples = new ArrayList<>();
    try (shop) {
      shop.start();
      var crowd = new Crowd(shop);
      for (int round = 1; round <= ROUNDS; round++) {
        crowd.shopFor(TIME.dividedBy(ROUNDS));
        RunningShop.Usage usage = shop.usage();
        var sample =
            new Sample(usage.heap(), usage.threads(), storeSize.call(), crowd.newBytes.get());
        samples.add(sample);
        System.out.printf(
            "%-6s %d/%d: heap %,d kB, %d threads, store %,d kB;"
                + " %,d pages, %,d hits, %,d edits, %,d new URLs of %,d kB%n",
            store.replaceFirst(":.*", ""),
            round,
            ROUNDS,
            sample.heap / 1024,
            sample.threads,
            sample.store / 1024,
            crowd.pages.get(),
            crowd.pageHits.get(),
            crowd.edits.get(),
            crowd.newUrls.get(),
            sample.offered / 1024);
      }
      // A table swells between sweeps, so its samples depend on when they are taken.
      Await.until("the store is within its cap", () -> storeSize.call() <= cap);
    }
    assertThat(growth(samples, Sample::offered))
        .as("new pages, in bytes: too few to show a leak, so soak for longer")
        .isGreaterThan(HEAP_SLACK);
    assertThat(growth(samples, Sample::heap)).as("growth of the heap").isLessThan(HEAP_SLACK);
    assertThat(growth(samples, Sample::threads)).as("new threads").isLessThan(THREAD_SLACK);
  }

  /** Returns how far the last sample is above the highest of the first half. */
  private static long growth(List<Sample> samples, ToLongFunction<Sample> measure) {
    return measure.applyAsLong(samples.get(ROUNDS - 1))
        - samples.stream().limit(ROUNDS / 2).mapToLong(measure).max().orElseThrow();
  }
}
