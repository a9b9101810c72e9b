package dev.dollhouse.benchmarks.startup;

import dev.dollhouse.benchmarks.table.Measurement;
import dev.dollhouse.benchmarks.table.Row;
import dev.dollhouse.benchmarks.table.Statistic;
import java.util.List;

/** Start-up with a fingerprint, against a named release or no Dollhouse. There are no targets. */
public final class StartupRows {
  private StartupRows() {}

  public static List<Row> all() {
    return List.of(
        row("folder", 1700),
        row("folder", 17_000),
        row("jar", 1700),
        row("jar", 17_000),
        war(1700),
        war(17_000));
  }

  private static Row war(int classes) {
    return new Row(
        "Start-up, Tomcat with %d classes in a WAR vs no Dollhouse".formatted(classes),
        run("war").with("classes", classes),
        run("warWithoutDollhouse").with("classes", classes));
  }

  private static Row row(String place, int classes) {
    return new Row(
        "Start-up, %d classes in a %s vs a named release".formatted(classes, place),
        run(place).with("classes", classes),
        run("named"));
  }

  private static Measurement run(String method) {
    return Measurement.of(StartupBenchmark.class, method).reporting(Statistic.FIRST_CALL);
  }
}
