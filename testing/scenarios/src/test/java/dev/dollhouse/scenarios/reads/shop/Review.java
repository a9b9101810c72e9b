package dev.dollhouse.scenarios.reads.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Transient;

/** A review, with a flag that a controller sets for the one who is looking. */
@Entity
public class Review {
  @Id private Long id;
  private String text;
  @ManyToOne private Member author;

  @ManyToOne(fetch = FetchType.LAZY)
  private Product product;

  @Transient private boolean mine;

  protected Review() {}

  Review(long id, Product product, Member author, String text) {
    this.id = id;
    this.product = product;
    this.author = author;
    this.text = text;
  }

  public String getText() {
    return text;
  }

  public void setText(String text) {
    this.text = text;
  }

  public Member getAuthor() {
    return author;
  }

  public Product getProduct() {
    return product;
  }

  public boolean isMine() {
    return mine;
  }

  void setMine(boolean mine) {
    this.mine = mine;
  }
}
