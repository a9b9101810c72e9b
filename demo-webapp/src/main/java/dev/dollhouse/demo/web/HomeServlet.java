package dev.dollhouse.demo.web;

import dev.dollhouse.demo.catalog.Catalog;
import dev.dollhouse.demo.catalog.Database;
import dev.dollhouse.demo.catalog.Product;
import dev.dollhouse.demo.catalog.Ranking;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.thymeleaf.context.LazyContextVariable;

/** The front page. Its queries are lazy, and do not run when their blocks hit. */
public final class HomeServlet extends HttpServlet {
  private final Database database;
  private final Views views;
  private final Ranking ranking;

  public HomeServlet(Database database, Views views, Ranking ranking) {
    this.database = database;
    this.views = views;
    this.ranking = ranking;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try (Catalog catalog = database.open(SqlCount.of(request))) {
      List<Long> popularIds = ranking.top();
      request.setAttribute("popularIds", popularIds);
      request.setAttribute("popular", lazy(() -> catalog.inOrder(popularIds)));
      request.setAttribute("bestSellers", lazy(catalog::bestSellers));
      views.render("home", request, response);
    }
  }

  private static LazyContextVariable<List<Product>> lazy(Supplier<List<Product>> query) {
    return new LazyContextVariable<>() {
      @Override
      protected List<Product> loadValue() {
        return query.get();
      }
    };
  }
}
