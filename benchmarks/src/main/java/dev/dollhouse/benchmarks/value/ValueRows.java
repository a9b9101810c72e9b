package dev.dollhouse.benchmarks.value;

import static dev.dollhouse.benchmarks.value.ValueContestant.CAFFEINE;
import static dev.dollhouse.benchmarks.value.ValueContestant.DOLLHOUSE;
import static dev.dollhouse.benchmarks.value.ValueContestant.IN_REQUEST;

import dev.dollhouse.benchmarks.store.Backend;
import dev.dollhouse.benchmarks.table.Measurement;
import dev.dollhouse.benchmarks.table.Row;
import java.util.ArrayList;
import java.util.List;

/** The comparisons of cached values, which have no targets. */
public final class ValueRows {
  private ValueRows() {}

  public static List<Row> all() {
    List<Row> rows = new ArrayList<>();
    for (Content content :
        List.of(Content.SMALL_TEXT, Content.LARGE_TEXT, Content.IDS, Content.BYTES)) {
      String name = "100 values, " + content.label;
      Measurement peer = run(CAFFEINE, content);
      rows.add(new Row(name + " vs Caffeine", run(DOLLHOUSE, content), peer));
      rows.add(new Row(name + ", in a request vs Caffeine", run(IN_REQUEST, content), peer));
    }
    rows.add(
        new Row(
            "100 values, 1 MB of bytes vs Caffeine and a copy",
            run(DOLLHOUSE, Content.BYTES),
            run(CAFFEINE, Content.COPIED_BYTES)));
    Measurement cold = Measurement.of(ColdValueBenchmark.class, "hits");
    for (Content content : List.of(Content.SMALL_TEXT, Content.IDS)) {
      Measurement run = cold.with("content", content);
      rows.add(
          new Row(
              "100 values, " + content.label + ", cold on Memcached vs Redis",
              run,
              run.with("backend", Backend.REDIS)));
    }
    return rows;
  }

  private static Measurement run(ValueContestant contestant, Content content) {
    return Measurement.of(ValueBenchmark.class, "hits")
        .with("contestant", contestant)
        .with("content", content);
  }
}
