package dev.dollhouse.demo.cart;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/** How many of each product a visitor has chosen. A session's requests may use it at once. */
public final class Cart implements Serializable {
  /** The name of the request attribute and of the session attribute. */
  static final String NAME = "cart";

  private final Map<Long, Integer> quantities = new HashMap<>();

  Cart() {}

  public synchronized int getCount() {
    return quantities.values().stream().mapToInt(Integer::intValue).sum();
  }

  public synchronized int quantityOf(long productId) {
    return quantities.getOrDefault(productId, 0);
  }

  synchronized void add(long productId) {
    quantities.merge(productId, 1, Integer::sum);
  }

  synchronized void remove(long productId) {
    quantities.remove(productId);
  }

  /** A copy of the quantities, by product id. */
  synchronized Map<Long, Integer> quantities() {
    return Map.copyOf(quantities);
  }
}
