package dev.dollhouse.benchmarks.catalog;

import java.math.BigDecimal;
import java.util.List;

/**
 * A product as a record, from which the other kinds are made. No card shows its SKU or
 * specification.
 */
public record ProductRecord(
    long id,
    long version,
    String name,
    String brand,
    String category,
    String description,
    BigDecimal price,
    int stock,
    String sku,
    String specification,
    List<Review> reviews)
    implements Product {

  /** A review as a record. */
  public record Review(long id, String author, String text) {}

  @Override
  public long getId() {
    return id;
  }

  @Override
  public long getVersion() {
    return version;
  }

  @Override
  public String getCacheName() {
    return "product-" + id + "-" + version;
  }

  /** Jakarta EL reads a record's properties through accessors, and never through getters. */
  public String cacheName() {
    return getCacheName();
  }

  @Override
  public ProductRecord edited() {
    return new ProductRecord(
        id,
        version + 1,
        name,
        brand,
        category,
        description,
        price,
        stock + 1,
        sku,
        specification,
        reviews);
  }
}
