package com.example.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.math.BigDecimal;

@Entity
public class Product {
  @Id @GeneratedValue private Long id;
  private String name;
  private BigDecimal price;

  @ManyToOne(fetch = FetchType.LAZY)
  private Brand brand;

  protected Product() {}

  public Product(String name, BigDecimal price, Brand brand) {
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

  public BigDecimal getPrice() {
    return price;
  }

  public Brand getBrand() {
    return brand;
  }

  public void setBrand(Brand brand) {
    this.brand = brand;
  }
}
