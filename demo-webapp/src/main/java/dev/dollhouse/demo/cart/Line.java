package dev.dollhouse.demo.cart;

import dev.dollhouse.demo.catalog.Product;
import java.math.BigDecimal;

/** One row of the cart page, at the product's current price. */
public record Line(Product product, int quantity) {
  public BigDecimal amount() {
    return product.getPrice().multiply(BigDecimal.valueOf(quantity));
  }
}
