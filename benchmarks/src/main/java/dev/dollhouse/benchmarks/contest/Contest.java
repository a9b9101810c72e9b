package dev.dollhouse.benchmarks.contest;

import dev.dollhouse.benchmarks.table.Measurement;
import dev.dollhouse.benchmarks.table.Row;

/**
 * Pairs the contestants of one view technology.
 *
 * @param view the first word of each row's name
 * @param benchmark a class with a JMH parameter named {@code contestant}
 */
public record Contest(String view, Class<? extends CatalogBenchmark> benchmark) {
  public Row hits(String name, Contestant ours, Contestant peer) {
    return row(name, Measurement.of(benchmark, "hits"), ours, peer);
  }

  public Row misses(String name, Contestant ours, Contestant peer) {
    return row(name, Measurement.of(benchmark, "misses"), ours, peer);
  }

  /** Compares a block that has stepped aside with no block. */
  public Row neverHits(String form, Contestant ours, Contestant uncached) {
    return row(
            form + ", never hits vs uncached",
            Measurement.of(benchmark, "neverHits"),
            ours,
            uncached)
        .atMost(1.03);
  }

  private Row row(String name, Measurement run, Contestant ours, Contestant peer) {
    return new Row(view + " " + name, run.with("contestant", ours), run.with("contestant", peer));
  }
}
