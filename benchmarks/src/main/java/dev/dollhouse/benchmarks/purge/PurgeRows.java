package dev.dollhouse.benchmarks.purge;

import dev.dollhouse.benchmarks.store.Backend;
import dev.dollhouse.benchmarks.table.Measurement;
import dev.dollhouse.benchmarks.table.Peer;
import dev.dollhouse.benchmarks.table.Row;
import dev.dollhouse.benchmarks.table.Statistic;
import java.time.Duration;
import java.util.List;

/** The purge comparisons and their targets. */
public final class PurgeRows {
  /** The target is the same time at either size, allowing for the noise between two runs. */
  private static final double SAME = 1.1;

  private PurgeRows() {}

  public static Row inMemory() {
    return bySize(Backend.MEMORY);
  }

  public static List<Row> onServers() {
    return List.of(
        bySize(Backend.REDIS),
        spread(Backend.REDIS, Duration.ofMillis(100)).atMost(1),
        spread(Backend.POSTGRESQL, Duration.ofSeconds(1)));
  }

  private static Row bySize(Backend backend) {
    Measurement run = Measurement.of(PurgeBenchmark.class, "purge").with("backend", backend);
    String name = "Purge on " + backend.label() + ", 1000000 entries vs 1000";
    return new Row(name, run.with("entries", 1_000_000), run.with("entries", 1000)).atMost(SAME);
  }

  private static Row spread(Backend backend, Duration limit) {
    Measurement run = Measurement.of(SpreadBenchmark.class, "spread").with("backend", backend);
    return new Row(
        "Purge on %s reaches a second node, p99 vs %d ms"
            .formatted(backend.label(), limit.toMillis()),
        run.reporting(Statistic.PERCENTILE_99),
        new Peer.Limit(limit));
  }
}
