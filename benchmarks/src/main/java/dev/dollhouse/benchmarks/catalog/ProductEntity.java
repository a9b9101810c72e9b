package dev.dollhouse.benchmarks.catalog;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** A product as JPA would load it with its reviews. No provider is involved. */
@Entity
public class ProductEntity implements Product {
  @Id private Long id;
  @Version private long version;
  private String name;
  private String brand;
  private String category;
  private String description;
  private BigDecimal price;
  private int stock;
  private String sku;
  private String specification;

  @OneToMany(mappedBy = "product")
  private List<Review> reviews = new ArrayList<>();

  ProductEntity(ProductRecord data) {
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

    for (ProductRecord.Review review : data.reviews()) {
      reviews.add(new Review(this, review));
    }
  }

  @Override
  public ProductEntity edited() {
    List<ProductRecord.Review> written = new ArrayList<>(reviews.size());
    for (Review review : reviews) {
      written.add(new ProductRecord.Review(review.id, review.author, review.text));
    }
    return new ProductEntity(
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

  /** A review that points back at its product and, like many entities, has no version column. */
  @Entity
  public static class Review {
    @Id private Long id;
    @ManyToOne private ProductEntity product;
    private String author;
    private String text;

    private Review(ProductEntity product, ProductRecord.Review data) {
      this.product = product;
      id = data.id();
      author = data.author();
      text = data.text();
    }

    public ProductEntity getProduct() {
      return product;
    }

    public String getAuthor() {
      return author;
    }

    public String getText() {
      return text;
    }
  }
}
