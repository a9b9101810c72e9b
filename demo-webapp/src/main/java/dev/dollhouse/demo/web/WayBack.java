package dev.dollhouse.demo.web;

import dev.dollhouse.demo.catalog.Catalog;
import dev.dollhouse.demo.catalog.Product;
import jakarta.servlet.http.HttpServletRequest;

/**
 * Returns a visitor to the page on which they acted on a product. Links and forms name only the
 * kind of page, in {@code from}, so that a cached card does not depend on the URL that shows it.
 */
public final class WayBack {
  private WayBack() {}

  public static String to(Product product, Catalog catalog, HttpServletRequest request) {
    return request.getContextPath()
        + switch (Parameters.text(request, "from")) {
          case "product" -> "/products/" + product.getId();
          case "jsp" -> "/jsp" + card(product, catalog);
          default -> card(product, catalog);
        };
  }

  private static String card(Product product, Catalog catalog) {
    return "/categories/%s?page=%s#product-%s"
        .formatted(product.getCategory().getSlug(), catalog.pageOf(product), product.getId());
  }
}
