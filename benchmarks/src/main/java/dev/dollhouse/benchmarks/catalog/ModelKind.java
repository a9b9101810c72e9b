package dev.dollhouse.benchmarks.catalog;

import java.util.List;

/** The kinds of class that an application may show, which cost different amounts to key. */
public enum ModelKind {
  KEYED,
  BEAN,
  RECORD,
  ENTITY;

  /** Returns the kinds that say nothing about caching. */
  public static List<ModelKind> ordinary() {
    return List.of(BEAN, RECORD, ENTITY);
  }

  Product from(ProductRecord data) {
    return switch (this) {
      case KEYED -> new KeyedProduct(data);
      case BEAN -> new ProductBean(data);
      case RECORD -> data;
      case ENTITY -> new ProductEntity(data);
    };
  }
}
