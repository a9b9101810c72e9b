package dev.dollhouse.benchmarks.sql;

import dev.dollhouse.benchmarks.store.Backend;
import dev.dollhouse.benchmarks.table.Measurement;
import dev.dollhouse.benchmarks.table.Row;
import java.util.ArrayList;
import java.util.List;

/** The SQL watch against the bare pool. H2 runs in the process, so it hides none of the cost. */
public final class SqlRows {
  private SqlRows() {}

  public static List<Row> all() {
    List<Row> rows = new ArrayList<>();
    for (int count : List.of(1, 1000)) {
      rows.add(row(Backend.H2, "select", count, "a query"));
      rows.add(row(Backend.H2, "load", count, "a value's query"));
      rows.add(row(Backend.H2, "update", count, "a committed update"));
    }
    rows.add(row(Backend.POSTGRESQL, "select", 1, "a query"));
    return rows;
  }

  private static Row row(Backend database, String method, int count, String what) {
    Measurement run =
        Measurement.of(SqlBenchmark.class, method).with("database", database).with("rows", count);
    return new Row(
        "SQL watch on %s, %s of %s vs the bare pool"
            .formatted(database.label(), what, count == 1 ? "1 row" : count + " rows"),
        run,
        run.with("watched", false));
  }
}
