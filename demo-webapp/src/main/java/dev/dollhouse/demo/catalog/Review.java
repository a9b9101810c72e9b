package dev.dollhouse.demo.catalog;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Version;
import org.hibernate.annotations.DynamicUpdate;

/**
 * What a customer said about a product. With {@code @DynamicUpdate}, a new text does not purge the
 * ranking, which reads only the stars.
 */
@Entity
@DynamicUpdate
public class Review {
  @Id @GeneratedValue private long id;
  @Version private int version;

  @ManyToOne(fetch = FetchType.LAZY, optional = false)
  private Product product;

  private String author;
  private int stars;

  @Column(length = 400) // A character such as an emoji takes two places.
  private String text;

  @SuppressWarnings("NullAway.Init") // JPA fills the fields.
  protected Review() {}

  Review(Product product, String author, int stars, String text) {
    this.product = product;
    this.author = author;
    this.stars = stars;
    this.text = text;
  }

  public void edit(int stars, String text) {
    this.stars = stars;
    this.text = text;
  }

  public long getId() {
    return id;
  }

  public int getVersion() {
    return version;
  }

  public Product getProduct() {
    return product;
  }

  public String getAuthor() {
    return author;
  }

  public int getStars() {
    return stars;
  }

  public String getText() {
    return text;
  }
}
