package dev.dollhouse.benchmarks.catalog;

/** The kinds of class that an application may show, which cost different amounts to key. */
public enum ModelKind {
  KEYED,
  BEAN,
  RECORD,
  ENTITY;

  Product from(ProductRecord data) {
    return switch (this) {
      case KEYED -> new KeyedProduct(data);
      case BEAN -> new ProductBean(data);
      case RECORD -> data;
      case ENTITY -> new ProductEntity(data);
    };
  }
}
