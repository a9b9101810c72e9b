package dev.dollhouse.benchmarks.contest;

import dev.dollhouse.benchmarks.catalog.Product;
import dev.dollhouse.benchmarks.servlet.BodyBuffer;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** Makes one thread's requests to a shop, and reuses its buffer for each. */
@FunctionalInterface
public interface Visitor {
  /** Also shows the request to {@code afterView}, while it is still inside the filters. */
  BodyBuffer request(List<Product> products, Consumer<ServletRequest> afterView)
      throws IOException, ServletException;

  /** Returns the page that shows these products. */
  default BodyBuffer request(List<Product> products) throws IOException, ServletException {
    return request(products, request -> {});
  }
}
