package com.example.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderBy;
import java.util.ArrayList;
import java.util.List;

@Entity
public class Brand {
  @Id @GeneratedValue private Long id;
  private String name;

  @OneToMany(mappedBy = "brand")
  @OrderBy("id")
  private List<Product> products = new ArrayList<>();

  protected Brand() {}

  public Brand(String name) {
    this.name = name;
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

  public List<Product> getProducts() {
    return products;
  }
}
