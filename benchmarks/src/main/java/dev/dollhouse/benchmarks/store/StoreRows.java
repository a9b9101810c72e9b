package dev.dollhouse.benchmarks.store;

import dev.dollhouse.benchmarks.contest.Variant;
import dev.dollhouse.benchmarks.table.Measurement;
import dev.dollhouse.benchmarks.table.Peer;
import dev.dollhouse.benchmarks.table.Row;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The comparisons on shared stores, and the targets on Redis. */
public final class StoreRows {
  private static final Row WARM = warm(Backend.REDIS, Reader.BATCH, "one MGET").atMost(0.2);
  private static final Row COLD = cold(Backend.REDIS, Reader.BATCH, "one MGET").atMost(1.5);

  private StoreRows() {}

  /** Returns the comparisons on Redis, on 100 ASCII cards of beans. */
  public static List<Row> onRedis() {
    return List.of(WARM, COLD);
  }

  /**
   * Returns the comparisons on Memcached, on the same cards, on {@code CacheKeyed} ones and in JSP.
   */
  public static List<Row> onMemcached() {
    Row cold = cold(Backend.MEMCACHED, Reader.BATCH, "one multi-get");
    Row warm = warm(Backend.MEMCACHED, Reader.BATCH, "one multi-get");
    return List.of(warm, cold, Variant.KEYED.of(cold), inJsp(warm), inJsp(cold));
  }

  private static Row inJsp(Row row) {
    return row.varied("JSP", run -> run.with("jsp", true));
  }

  /** Returns the comparisons on SQL databases, on the same cards. */
  public static List<Row> onDatabases() {
    List<Row> rows = new ArrayList<>();
    for (Backend database : List.of(Backend.POSTGRESQL, Backend.MARIADB, Backend.H2)) {
      rows.add(warm(database, Reader.BATCH, "one SELECT"));
      rows.add(cold(database, Reader.BATCH, "one SELECT"));
    }
    return rows;
  }

  /** Returns the comparisons with one MGET again, on other kinds, numbers and sizes of cards. */
  public static List<Row> onOtherWorkloads() {
    return Stream.of(Variant.KEYED, Variant.TEN_CARDS, Variant.THOUSAND_CARDS, Variant.LARGE_CARDS)
        .flatMap(variant -> Stream.of(WARM, COLD).map(variant::of))
        .toList();
  }

  /** Returns what a lease on Redis adds to a slow miss, and to the wait for another node's. */
  public static List<Row> onLeases() {
    Measurement miss = Measurement.of(LeaseBenchmark.class, "miss");
    Row lone =
        new Row(
            "Lease, a miss of 25 ms vs the memory store",
            miss,
            miss.with("backend", Backend.MEMORY));
    return Stream.of(lone, handOver(25), handOver(200))
        .flatMap(row -> Stream.of(row, row.varied("a block", run -> run.with("block", true))))
        .toList();
  }

  private static Row handOver(int millis) {
    return new Row(
        "Lease, a waiting node's delay after a load of %d to %d ms vs the mean load"
            .formatted(millis, 2 * millis),
        Measurement.of(HandOverBenchmark.class, "handOver").with("millis", millis),
        new Peer.Limit(Duration.ofMillis(3L * millis).dividedBy(2)));
  }

  private static Row warm(Backend backend, Reader peer, String peerName) {
    return row("warm vs " + peerName, StoreBenchmark.class, backend, peer);
  }

  private static Row cold(Backend backend, Reader peer, String peerName) {
    return row("cold vs " + peerName, ColdStoreBenchmark.class, backend, peer);
  }

  /** A peer has no near cache, so one measurement of it serves the warm row and the cold. */
  private static Row row(
      String name, Class<? extends StoreBenchmark> ours, Backend backend, Reader peer) {
    return new Row(
        backend.label() + " store, near cache " + name,
        run(ours, backend, Reader.LOOP),
        run(StoreBenchmark.class, backend, peer));
  }

  private static Measurement run(Class<?> benchmark, Backend backend, Reader reader) {
    return Measurement.of(benchmark, "hits").with("backend", backend).with("reader", reader);
  }
}
