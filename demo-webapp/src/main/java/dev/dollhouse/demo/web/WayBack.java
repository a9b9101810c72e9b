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

  /**
   * Returns the URL of that page, scrolled to the element with the given id. A product that awaits
   * its launch is on no page of the shop, so the way leads to its row in the admin's controls.
   */
  public static String to(
      Product product, String elementId, Catalog catalog, HttpServletRequest request) {
    if (!product.hasAppeared()) {
      return request.getContextPath() + "/admin/controls#product-" + product.getId();
    }
    String page =
        switch (Parameters.text(request, "from")) {
          case "product" -> "/products/" + product.getId();
          case "jsp" -> "/jsp" + listOf(product, catalog);
          default -> listOf(product, catalog);
        };
    return request.getContextPath() + page + "#" + elementId;
  }

  private static String listOf(Product product, Catalog catalog) {
    return "/categories/%s?page=%s"
        .formatted(product.getCategory().getSlug(), catalog.pageOf(product));
  }
}
