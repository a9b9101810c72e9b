package dev.dollhouse.demo.web;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.demo.catalog.Catalog;
import dev.dollhouse.demo.catalog.Category;
import dev.dollhouse.demo.catalog.Database;
import dev.dollhouse.demo.catalog.PageCounts;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** One page of a category, such as {@code /categories/kitchen?page=2}, in Thymeleaf or in JSP. */
public final class CategoryServlet extends HttpServlet {
  private final Database database;
  private final Renderer renderer;
  private final FragmentCache cache;
  private final PageCounts pageCounts;

  public CategoryServlet(
      Database database, Renderer renderer, FragmentCache cache, PageCounts pageCounts) {
    this.database = database;
    this.renderer = renderer;
    this.cache = cache;
    this.pageCounts = pageCounts;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    Category category = Category.bySlug(Parameters.slug(request)).orElse(null);
    Integer page = Parameters.ordinal(request, "page").orElse(null);
    if (category == null || page == null || page > pageCounts.of(category)) {
      response.sendError(HttpServletResponse.SC_NOT_FOUND);
      return;
    }
    try (Catalog catalog = database.open()) {
      request.setAttribute("category", category);
      // The queries run only if the list has to be rendered. Their key is `category` and `page`.
      request.setAttribute(
          "products", cache.lazy(() -> catalog.productsWithReviews(category, page)));
      request.setAttribute("page", page);
      request.setAttribute("pageCount", pageCounts.of(category));
      renderer.render("category", request, response);
    }
  }
}
