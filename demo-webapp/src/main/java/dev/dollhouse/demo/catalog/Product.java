package dev.dollhouse.demo.catalog;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderBy;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.hibernate.annotations.DynamicUpdate;

/**
 * Something for sale. With {@code @DynamicUpdate}, an UPDATE sets only the columns that changed, so
 * a new name does not purge the page counts or the ranking.
 */
@Entity
@DynamicUpdate
public class Product {
  @Id @GeneratedValue private long id;
  @Version private int version;

  @Enumerated(EnumType.STRING)
  private Category category;

  private String name;

  @Column(length = 500) // A character such as an emoji takes two places.
  private String description;

  private BigDecimal price;
  private Picture picture;
  private int sold;
  private Instant appearsAt = Instant.EPOCH;

  @OneToMany(mappedBy = "product")
  @OrderBy("id")
  private List<Review> reviews = new ArrayList<>();

  @SuppressWarnings("NullAway.Init") // JPA fills the fields.
  protected Product() {}

  Product(
      Category category,
      String name,
      String description,
      BigDecimal price,
      Picture picture,
      int sold) {
    this.category = category;
    this.name = name;
    this.description = description;
    this.price = price;
    this.picture = picture;
    this.sold = sold;
  }

  public void edit(String name, String description, BigDecimal price) {
    this.name = name;
    this.description = description;
    this.price = price;
  }

  /** Keeps the product out of the shop until the given time. */
  public void appearAt(Instant time) {
    appearsAt = time;
  }

  public boolean hasAppeared() {
    return !appearsAt.isAfter(Instant.now());
  }

  public Instant getAppearsAt() {
    return appearsAt;
  }

  public long getId() {
    return id;
  }

  public int getVersion() {
    return version;
  }

  public Category getCategory() {
    return category;
  }

  public String getName() {
    return name;
  }

  public String getDescription() {
    return description;
  }

  public BigDecimal getPrice() {
    return price;
  }

  public Picture getPicture() {
    return picture;
  }

  public int getSold() {
    return sold;
  }

  public List<Review> getReviews() {
    return reviews;
  }

  /** The mean of the reviews' stars, or zero without reviews. */
  public double getRating() {
    return reviews.stream().mapToInt(Review::getStars).average().orElse(0);
  }
}
