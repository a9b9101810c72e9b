package dev.dollhouse.demo.web;

import dev.dollhouse.demo.catalog.Catalog;
import dev.dollhouse.demo.catalog.Database;
import dev.dollhouse.demo.catalog.Product;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** One product with its reviews, such as {@code /products/42}. */
public final class ProductServlet extends HttpServlet {
  private final Database database;
  private final Views views;

  public ProductServlet(Database database, Views views) {
    this.database = database;
    this.views = views;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try (Catalog catalog = database.open(SqlCount.of(request))) {
      Product product = Parameters.id(request).flatMap(catalog::product).orElse(null);
      if (product == null) {
        response.sendError(HttpServletResponse.SC_NOT_FOUND);
        return;
      }
      request.setAttribute("category", product.getCategory());
      request.setAttribute("product", product);
      views.render("product", request, response);
    }
  }
}
