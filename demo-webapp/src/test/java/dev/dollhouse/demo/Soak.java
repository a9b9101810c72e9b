package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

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
import java.util.concurrent.FutureTask;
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
  private static final long STORE_CAP = 3 * MB;
  private static final long STORE_SAMPLE_MILLIS = 50;

  /** The heap and threads after a round, and the store's largest size during it. */
  private record Sample(long heap, long threads, long store, long offered) {}

  @Test
  void memory() throws Exception {
    soak("memory", () -> 0L); // This store is part of the heap.
  }

  @Test
  void redis() throws Exception {
    try (Redis redis =
        Redis.start(
            "--maxmemory", Long.toString(STORE_CAP), "--maxmemory-policy", "volatile-lru")) {
      assertLevelAtCap(
          soak(
              redis.url(),
              () ->
                  Long.valueOf(
                      redis
                          .text("INFO", "memory")
                          .replaceFirst("(?s).*?used_memory:(\\d+).*", "$1"))));
    }
  }

  @Test
  void postgres() throws Exception {
    String url = Database.postgres().newDatabase();
    try (Connection connection = DriverManager.getConnection(url)) {
      assertLevelAtCap(soak(url, () -> entryBytes(connection)));
    }
  }

  private static long entryBytes(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet sum = statement.executeQuery("SELECT SUM(bytes) FROM dollhouse_entry")) {
      return sum.next() ? sum.getLong(1) : 0;
    }
  }

  /** Leaves room for Redis's buffers, or for the table's tenth and one batch of writes. */
  private static void assertLevelAtCap(List<Sample> samples) {
    assertThat(highest(samples, Sample::store))
        .as("the store's largest size under load")
        .isLessThan(STORE_CAP + STORE_CAP / 3);
    assertThat(highest(samples.subList(0, ROUNDS / 2), Sample::store))
        .as("the store's size at half time: not full, so soak for longer")
        .isGreaterThan(STORE_CAP - STORE_CAP / 10);
  }

  private static List<Sample> soak(String store, Callable<Long> storeSize) throws Exception {
    var shop =
        new RunningShop(
            Server.JETTY_12_WITH_STORE_CLIENTS,
            "-Xmx256m",
            "-XX:MarkSweepDeadRatio=0", // Or a full collection leaves some garbage in place.
            "-Ddollhouse.store=" + store,
            "-Ddollhouse.max-memory=2MB",
            "-Ddollhouse.sql.max-size=" + STORE_CAP / MB + "MB");
    // True of this crowd: the crawlers' pages are not read again, and most visitors are signed in.
    shop.expectingWarning("page / stores pages that are not hit")
        .expectingWarning("page / has filled its part of the shared store")
        .expectingWarning("The cause: signed in.");
    List<Sample> samples = new ArrayList<>();
    try (shop) {
      shop.start();
      var crowd = new Crowd(shop);
      for (int round = 1; round <= ROUNDS; round++) {
        long peak = peakDuringRound(crowd, storeSize);
        RunningShop.Usage usage = shop.usage();
        var sample = new Sample(usage.heap(), usage.threads(), peak, crowd.newBytes.get());
        samples.add(sample);
        System.out.printf(
            "%-6s %d/%d: heap %,d kB, %d threads, store up to %,d kB;"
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
    }
    assertThat(growth(samples, Sample::offered))
        .as("new pages, in bytes: too few to show a leak, so soak for longer")
        .isGreaterThan(HEAP_SLACK);
    assertThat(growth(samples, Sample::heap)).as("growth of the heap").isLessThan(HEAP_SLACK);
    assertThat(growth(samples, Sample::threads)).as("new threads").isLessThan(THREAD_SLACK);
    return samples;
  }

  private static long peakDuringRound(Crowd crowd, Callable<Long> storeSize) throws Exception {
    var round =
        new FutureTask<Void>(
            () -> {
              crowd.shopFor(TIME.dividedBy(ROUNDS));
              return null;
            });
    new Thread(round).start();
    long peak = 0;
    while (!round.isDone()) {
      peak = Math.max(peak, storeSize.call());
      Thread.sleep(STORE_SAMPLE_MILLIS);
    }
    round.get();
    return peak;
  }

  /** Returns how far the last sample is above the highest of the first half. */
  private static long growth(List<Sample> samples, ToLongFunction<Sample> measure) {
    return measure.applyAsLong(samples.get(ROUNDS - 1))
        - highest(samples.subList(0, ROUNDS / 2), measure);
  }

  private static long highest(List<Sample> samples, ToLongFunction<Sample> measure) {
    return samples.stream().mapToLong(measure).max().orElseThrow();
  }
}
