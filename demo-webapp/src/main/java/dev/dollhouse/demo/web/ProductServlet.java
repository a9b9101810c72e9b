package dev.dollhouse.demo.web;

import dev.dollhouse.demo.catalog.Catalog;
import dev.dollhouse.demo.catalog.Database;
import dev.dollhouse.demo.catalog.Product;
import dev.dollhouse.demo.stock.StockLevels;
import dev.dollhouse.servlet.Caching;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** One product with its reviews, such as {@code /products/42}. */
public final class ProductServlet extends HttpServlet {
  private final Database database;
  private final Views views;
  private final StockLevels stock;

  public ProductServlet(Database database, Views views, StockLevels stock) {
    this.database = database;
    this.views = views;
    this.stock = stock;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try (Catalog catalog = database.open()) {
      Product product =
          Parameters.id(request)
              .flatMap(catalog::product)
              .filter(Product::hasAppeared)
              .orElse(null);
      if (product == null) {
        response.sendError(HttpServletResponse.SC_NOT_FOUND);
        return;
      }
      Integer units = stock.unitsOf(product.getId()).orElse(null);
      if (units == null) {
        // Keep the page only until the warehouse is worth asking again.
        Caching.of(request).expireWithin(stock.unknownFor());
      }
      request.setAttribute("units", units);
      request.setAttribute("category", product.getCategory());
      request.setAttribute("product", product);
      views.render("product", request, response);
    }
  }
}
