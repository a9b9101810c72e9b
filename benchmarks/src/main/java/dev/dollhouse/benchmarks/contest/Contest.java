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
    return row(name, "hits", ours, peer);
  }

  public Row misses(String name, Contestant ours, Contestant peer) {
    return row(name, "misses", ours, peer);
  }

  private Row row(String name, String method, Contestant ours, Contestant peer) {
    Measurement run = Measurement.of(benchmark, method);
    return new Row(view + " " + name, run.with("contestant", ours), run.with("contestant", peer));
  }
}
