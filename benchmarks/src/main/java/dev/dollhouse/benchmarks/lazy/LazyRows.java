package dev.dollhouse.benchmarks.lazy;

import static dev.dollhouse.benchmarks.lazy.LazyContestant.BY_HAND;
import static dev.dollhouse.benchmarks.lazy.LazyContestant.CONTROLLER;
import static dev.dollhouse.benchmarks.lazy.LazyContestant.IN_BLOCK;
import static dev.dollhouse.benchmarks.lazy.LazyContestant.NO_BLOCK;

import dev.dollhouse.benchmarks.table.Measurement;
import dev.dollhouse.benchmarks.table.Row;
import java.util.ArrayList;
import java.util.List;

/** The comparisons of {@code cache.lazy}, which have no targets. */
public final class LazyRows {
  private LazyRows() {}

  public static List<Row> all() {
    List<Row> rows = new ArrayList<>();
    for (boolean jsp : List.of(false, true)) {
      for (int count : List.of(10, 1000)) {
        String name = "cache.lazy in %s, %d rows, ".formatted(jsp ? "JSP" : "Thymeleaf", count);
        Measurement run =
            Measurement.of(LazyBenchmark.class, "request").with("jsp", jsp).with("rows", count);
        rows.add(row(name + "a hit vs by hand", run, IN_BLOCK, BY_HAND));
        rows.add(row(name + "a hit vs the controller's query", run, IN_BLOCK, CONTROLLER));
        rows.add(row(name + "no block vs the controller's query", run, NO_BLOCK, CONTROLLER));
      }
    }
    return rows;
  }

  private static Row row(String name, Measurement run, LazyContestant ours, LazyContestant peer) {
    return new Row(name, run.with("contestant", ours), run.with("contestant", peer));
  }
}
