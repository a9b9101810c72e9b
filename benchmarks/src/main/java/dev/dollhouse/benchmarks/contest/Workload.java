package dev.dollhouse.benchmarks.contest;

import dev.dollhouse.benchmarks.catalog.Alphabet;
import dev.dollhouse.benchmarks.catalog.Catalog;
import dev.dollhouse.benchmarks.catalog.ModelKind;
import dev.dollhouse.benchmarks.catalog.Style;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The JMH parameters that describe the catalogue. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH fills the fields.
public class Workload {
  @Param("100")
  public int cards;

  @Param("560")
  public int cardSize;

  @Param("ASCII")
  public Alphabet alphabet;

  @Param("BEAN")
  public ModelKind model;

  @Param("TYPICAL")
  public Style style;

  public Catalog catalog() {
    return new Catalog(cards, cardSize, alphabet, model, style);
  }
}
