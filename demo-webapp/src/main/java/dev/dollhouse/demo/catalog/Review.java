package dev.dollhouse.demo.catalog;

import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Version;

/** What a customer said about a product. Editing it leaves the product's row untouched. */
@Entity
public class Review {
  @Id @GeneratedValue private long id;
  @Version private int version;

  @ManyToOne(fetch = FetchType.LAZY, optional = false)
  private Product product;

  private String author;
  private int stars;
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
