package dev.dollhouse.benchmarks.catalog;

/** What the harness needs of a product. Templates read the properties of its concrete class. */
public interface Product {
  long getId();

  long getVersion();

  /** Returns id and version as one name, so that a peer's key costs only one expression. */
  String getCacheName();

  /** Returns the next version of this product, whose card looks different. */
  Product edited();
}
