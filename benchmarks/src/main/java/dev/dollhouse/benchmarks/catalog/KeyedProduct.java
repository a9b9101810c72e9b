package dev.dollhouse.benchmarks.catalog;

import dev.dollhouse.CacheKeyed;
import java.math.BigDecimal;
import java.util.List;

/** A product that states its own identity and version. */
public final class KeyedProduct implements Product, CacheKeyed {
  private final ProductRecord data;
  private final List<Review> reviews;

  KeyedProduct(ProductRecord data) {
    this(data, data.reviews().stream().map(Review::new).toList());
  }

  private KeyedProduct(ProductRecord data, List<Review> reviews) {
    this.data = data;
    this.reviews = reviews;
  }

  @Override
  public Object cacheId() {
    return data.id();
  }

  @Override
  public Object cacheVersion() {
    return data.version();
  }

  @Override
  public KeyedProduct edited() {
    return new KeyedProduct(data.edited(), reviews);
  }

  @Override
  public String getCacheName() {
    return data.getCacheName();
  }

  @Override
  public long getId() {
    return data.id();
  }

  @Override
  public long getVersion() {
    return data.version();
  }

  public String getName() {
    return data.name();
  }

  public String getBrand() {
    return data.brand();
  }

  public String getCategory() {
    return data.category();
  }

  public String getDescription() {
    return data.description();
  }

  public BigDecimal getPrice() {
    return data.price();
  }

  public int getStock() {
    return data.stock();
  }

  public List<Review> getReviews() {
    return reviews;
  }

  /** A review that states its own identity and version. */
  public static final class Review implements CacheKeyed {
    private final ProductRecord.Review data;

    private Review(ProductRecord.Review data) {
      this.data = data;
    }

    @Override
    public Object cacheId() {
      return data.id();
    }

    @Override
    public Object cacheVersion() {
      return 1L;
    }

    public String getAuthor() {
      return data.author();
    }

    public String getText() {
      return data.text();
    }
  }
}
