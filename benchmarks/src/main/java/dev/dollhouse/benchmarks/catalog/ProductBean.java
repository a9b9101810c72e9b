package dev.dollhouse.benchmarks.catalog;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/**
 * A product as a mapper would fill it: fields and getters, with no annotations or {@code equals}.
 */
public class ProductBean implements Product {
  private long id;
  private long version;
  private String name;
  private String brand;
  private String category;
  private String description;
  private BigDecimal price;
  private int stock;
  private String sku;
  private String specification;
  private List<Review> reviews = new ArrayList<>();

  ProductBean(ProductRecord data) {
    id = data.id();
    version = data.version();
    name = data.name();
    brand = data.brand();
    category = data.category();
    description = data.description();
    price = data.price();
    stock = data.stock();
    sku = data.sku();
    specification = data.specification();
    data.reviews().forEach(review -> reviews.add(new Review(review)));
  }

  @Override
  public ProductBean edited() {
    List<ProductRecord.Review> written =
        reviews.stream().map(r -> new ProductRecord.Review(r.id, r.author, r.text)).toList();
    return new ProductBean(
        new ProductRecord(
                id,
                version,
                name,
                brand,
                category,
                description,
                price,
                stock,
                sku,
                specification,
                written)
            .edited());
  }

  @Override
  public String getCacheName() {
    return "product-" + id + "-" + version;
  }

  @Override
  public long getId() {
    return id;
  }

  @Override
  public long getVersion() {
    return version;
  }

  public String getName() {
    return name;
  }

  public String getBrand() {
    return brand;
  }

  public String getCategory() {
    return category;
  }

  public String getDescription() {
    return description;
  }

  public BigDecimal getPrice() {
    return price;
  }

  public int getStock() {
    return stock;
  }

  public String getSku() {
    return sku;
  }

  public String getSpecification() {
    return specification;
  }

  public List<Review> getReviews() {
    return reviews;
  }

  /** A review as a plain bean. */
  public static class Review {
    private long id;
    private String author;
    private String text;

    private Review(ProductRecord.Review data) {
      id = data.id();
      author = data.author();
      text = data.text();
    }

    public String getAuthor() {
      return author;
    }

    public String getText() {
      return text;
    }
  }
}
