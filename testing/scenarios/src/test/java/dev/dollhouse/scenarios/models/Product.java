package dev.dollhouse.scenarios.models;

import dev.dollhouse.CacheKeyed;
import java.util.List;

/** A model whose tag is {@code product/<id>}. */
public final class Product implements CacheKeyed {
  private final long id;
  private final Object version;
  private final String name;
  private final List<Review> reviews;

  public Product(long id, Object version, String name, Review... reviews) {
    this.id = id;
    this.version = version;
    this.name = name;
    this.reviews = List.of(reviews);
  }

  @Override
  public Object cacheId() {
    return id;
  }

  @Override
  public Object cacheVersion() {
    return version;
  }

  public long getId() {
    return id;
  }

  public String getName() {
    return name;
  }

  public List<Review> getReviews() {
    return reviews;
  }
}
