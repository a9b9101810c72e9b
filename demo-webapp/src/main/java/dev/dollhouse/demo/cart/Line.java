package dev.dollhouse.demo.cart;

import dev.dollhouse.demo.catalog.Product;
import java.math.BigDecimal;

/** One row of the cart page, at the product's current price. */
public record Line(Product product, int quantity) {
  /** What the line adds to the total, which is nothing while its product awaits its launch. */
  public BigDecimal amount() {
    return product.hasAppeared()
        ? product.getPrice().multiply(BigDecimal.valueOf(quantity))
        : BigDecimal.ZERO;
  }
}
