package dev.dollhouse.benchmarks.contest;

import dev.dollhouse.benchmarks.catalog.Product;
import java.util.List;
import java.util.function.Function;

/** The card cache that a careful team would write in its controller. */
public interface HandCache extends AutoCloseable {
  /** Returns each product's card, rendering and keeping those that it lacks. */
  List<String> cards(List<Product> products, Function<Product, String> render);

  @Override
  default void close() {}
}
