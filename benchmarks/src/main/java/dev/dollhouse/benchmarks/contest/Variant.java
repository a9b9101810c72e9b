package dev.dollhouse.benchmarks.contest;

import dev.dollhouse.benchmarks.catalog.Alphabet;
import dev.dollhouse.benchmarks.catalog.ModelKind;
import dev.dollhouse.benchmarks.catalog.Style;
import dev.dollhouse.benchmarks.table.Measurement;
import dev.dollhouse.benchmarks.table.Row;
import java.util.List;

/** The default workload with one thing changed. */
public enum Variant {
  TEN_CARDS("10 cards"),
  THOUSAND_CARDS("1000 cards"),
  LARGE_CARDS("20 KB cards"),
  NON_ASCII("non-ASCII"),
  RECORDS("records"),
  ENTITIES("entities"),
  KEYED("CacheKeyed"),
  ROWS("80 short rows"),
  TWO_THREADS("2 threads");

  private final String label;

  Variant(String label) {
    this.label = label;
  }

  /** Returns those that change how much work there is, and not what kind. */
  public static List<Variant> ofSize() {
    return List.of(TEN_CARDS, THOUSAND_CARDS, LARGE_CARDS, NON_ASCII, TWO_THREADS);
  }

  /** Returns the same comparison on this workload. */
  public Row of(Row row) {
    return row.varied(label, this::change);
  }

  private Measurement change(Measurement run) {
    return switch (this) {
      case TEN_CARDS -> run.with("cards", 10);
      case THOUSAND_CARDS -> run.with("cards", 1000);
      case LARGE_CARDS -> run.with("cardSize", 20_000);
      case NON_ASCII -> run.with("alphabet", Alphabet.NON_ASCII);
      case RECORDS -> run.with("model", ModelKind.RECORD);
      case ENTITIES -> run.with("model", ModelKind.ENTITY);
      case KEYED -> run.with("model", ModelKind.KEYED);
      case ROWS -> run.with("style", Style.ROWS).with("cards", 80);
      case TWO_THREADS -> run.onThreads(2);
    };
  }
}
