package dev.dollhouse.benchmarks.catalog;

/** How much of an ordinary application's work a page has. */
public enum Style {
  /** Cards print properties and a link, and products have little else. */
  BARE,

  /** Cards also format values and print a message, and products have a long text that they omit. */
  TYPICAL
}
