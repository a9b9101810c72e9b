package com.example.shop;

import java.math.BigDecimal;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Fills the database with 10 brands of 10 products each. */
@Component
class Stock implements ApplicationRunner {
  private final Brands brands;
  private final Products products;

  Stock(Brands brands, Products products) {
    this.brands = brands;
    this.products = products;
  }

  @Override
  @Transactional
  public void run(ApplicationArguments arguments) {
    for (int maker = 0; maker < 10; maker++) {
      Brand brand = brands.save(new Brand("Brand " + (maker + 1)));
      for (int number = maker * 10 + 1; number <= maker * 10 + 10; number++) {
        products.save(
            new Product("Tea " + number, BigDecimal.valueOf(450 + 25L * number, 2), brand));
      }
    }
  }
}
