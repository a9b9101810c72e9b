package dev.dollhouse.benchmarks.report;

import dev.dollhouse.benchmarks.table.Measurement;
import dev.dollhouse.benchmarks.table.Row;
import java.util.List;

/** The report has no peer, so it is compared with a smaller one. */
public final class ReportRows {
  private ReportRows() {}

  public static List<Row> all() {
    return List.of(
        bySize("Report in production", Measurement.of(ReportBenchmark.class, "report")),
        bySize(
            "Report's page in dev mode",
            Measurement.of(ReportBenchmark.class, "page").with("mode", "dev")));
  }

  private static Row bySize(String name, Measurement run) {
    return new Row(name + ", 1000 blocks vs 10", run.with("blocks", 1000), run.with("blocks", 10));
  }
}
