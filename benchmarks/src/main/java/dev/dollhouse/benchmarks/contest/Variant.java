package dev.dollhouse.benchmarks.contest;

import dev.dollhouse.benchmarks.catalog.Alphabet;
import dev.dollhouse.benchmarks.catalog.ModelKind;
import dev.dollhouse.benchmarks.table.Measurement;
import dev.dollhouse.benchmarks.table.Row;

/** The default workload with one thing changed. */
public enum Variant {
  TEN_CARDS("10 cards"),
  THOUSAND_CARDS("1000 cards"),
  LARGE_CARDS("20 KB cards"),
  NON_ASCII("non-ASCII"),
  RECORDS("records"),
  ENTITIES("entities"),
  TWO_THREADS("2 threads");

  private final String label;

  Variant(String label) {
    this.label = label;
  }

  /** Returns the same comparison on this workload. */
  public Row of(Row row) {
    return row.varied(label, this::change);
  }

  /** Returns the same measurement on this workload. */
  public Measurement change(Measurement run) {
    return switch (this) {
      case TEN_CARDS -> run.with("cards", 10);
      case THOUSAND_CARDS -> run.with("cards", 1000);
      case LARGE_CARDS -> run.with("cardSize", 20_000);
      case NON_ASCII -> run.with("alphabet", Alphabet.NON_ASCII);
      case RECORDS -> run.with("model", ModelKind.RECORD);
      case ENTITIES -> run.with("model", ModelKind.ENTITY);
      case TWO_THREADS -> run.onThreads(2);
    };
  }
}
