package dev.dollhouse.scenarios.reads.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderBy;
import java.util.ArrayList;
import java.util.List;
import org.hibernate.annotations.Filter;
import org.hibernate.annotations.FilterDef;
import org.hibernate.annotations.ParamDef;

/** A product with a lazy brand and lazy reviews. */
@Entity
@FilterDef(name = "writtenBy", parameters = @ParamDef(name = "name", type = String.class))
public class Product {
  @Id private Long id;
  private String name;
  private int price;
  private int views;

  @ManyToOne(fetch = FetchType.LAZY)
  private Brand brand;

  @OneToMany(mappedBy = "product")
  @OrderBy("id")
  @Filter(name = "writtenBy", condition = "author_name = :name")
  private List<Review> reviews = new ArrayList<>();

  protected Product() {}

  Product(long id, String name, int price, Brand brand) {
    this.id = id;
    this.name = name;
    this.price = price;
    this.brand = brand;
  }

  public Long getId() {
    return id;
  }

  public String getName() {
    return name;
  }

  public void setName(String name) {
    this.name = name;
  }

  public int getPrice() {
    return price;
  }

  public void setPrice(int price) {
    this.price = price;
  }

  public int getViews() {
    return views;
  }

  public void countView() {
    views++;
  }

  public Brand getBrand() {
    return brand;
  }

  public List<Review> getReviews() {
    return reviews;
  }

  public String getSummary() {
    return reviews.size() + " reviews for " + Ctx.user();
  }

  public String getOffer() {
    return Calls.count("offer", name + " for " + Ctx.user());
  }
}
