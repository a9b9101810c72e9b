package dev.dollhouse.benchmarks.catalog;

/** What the cards show. */
public enum Style {
  /** Properties and a link, of products that have little else. Guest pages are made of these. */
  BARE,

  /** Also formatted values and a message, of products that have a long text which is not shown. */
  TYPICAL,

  /**
   * Short rows with conditions and arithmetic, of the same products. It checks that gains carry
   * over, so do not tune to it.
   */
  ROWS
}
