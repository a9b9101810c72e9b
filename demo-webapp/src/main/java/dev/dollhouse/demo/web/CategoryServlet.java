package dev.dollhouse.demo.web;

import dev.dollhouse.demo.catalog.Catalog;
import dev.dollhouse.demo.catalog.Category;
import dev.dollhouse.demo.catalog.Database;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** One page of a category, such as {@code /categories/kitchen?page=2}, in Thymeleaf or in JSP. */
public final class CategoryServlet extends HttpServlet {
  private final Database database;
  private final Renderer renderer;

  public CategoryServlet(Database database, Renderer renderer) {
    this.database = database;
    this.renderer = renderer;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    Category category = Category.bySlug(Parameters.slug(request)).orElse(null);

    Integer page = Parameters.ordinal(request, "page").orElse(null);
    if (category == null || page == null) {
      response.sendError(HttpServletResponse.SC_NOT_FOUND);
      return;
    }
    try (Catalog catalog = database.open(SqlCount.of(request))) {
      int pageCount = catalog.pageCount(category);
      if (page > pageCount) {
        response.sendError(HttpServletResponse.SC_NOT_FOUND);
        return;
      }
      request.setAttribute("category", category);
      request.setAttribute("products", catalog.products(category, page));
      request.setAttribute("page", page);
      request.setAttribute("pageCount", pageCount);
      renderer.render("category", request, response);
    }
  }
}
