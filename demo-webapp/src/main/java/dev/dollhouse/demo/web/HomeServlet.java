package dev.dollhouse.demo.web;

import dev.dollhouse.demo.catalog.Catalog;
import dev.dollhouse.demo.catalog.Database;
import dev.dollhouse.demo.catalog.Product;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.thymeleaf.context.LazyContextVariable;

/** The front page. Its one query is lazy, and does not run when its block hits. */
public final class HomeServlet extends HttpServlet {
  private final Database database;
  private final Views views;

  public HomeServlet(Database database, Views views) {
    this.database = database;
    this.views = views;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try (Catalog catalog = database.open(SqlCount.of(request))) {
      request.setAttribute(
          "bestSellers",
          new LazyContextVariable<List<Product>>() {
            @Override
            protected List<Product> loadValue() {
              return catalog.bestSellers();
            }
          });
      views.render("home", request, response);
    }
  }
}
