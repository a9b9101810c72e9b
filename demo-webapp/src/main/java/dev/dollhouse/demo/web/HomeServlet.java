package dev.dollhouse.demo.web;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.demo.catalog.Catalog;
import dev.dollhouse.demo.catalog.Database;
import dev.dollhouse.demo.catalog.Ranking;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;

/** The front page. Its queries are lazy, and do not run when their blocks hit. */
public final class HomeServlet extends HttpServlet {
  private final Database database;
  private final Views views;
  private final FragmentCache cache;
  private final Ranking ranking;

  public HomeServlet(Database database, Views views, FragmentCache cache, Ranking ranking) {
    this.database = database;
    this.views = views;
    this.cache = cache;
    this.ranking = ranking;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try (Catalog catalog = database.open()) {
      List<Long> popularIds = ranking.top();
      request.setAttribute("popular", cache.lazy(() -> catalog.inOrder(popularIds)));
      request.setAttribute("bestSellers", cache.lazy(catalog::bestSellers));
      views.render("home", request, response);
    }
  }
}
