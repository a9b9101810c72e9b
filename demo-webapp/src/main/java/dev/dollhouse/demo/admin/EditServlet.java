package dev.dollhouse.demo.admin;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.demo.catalog.Catalog;
import dev.dollhouse.demo.catalog.Database;
import dev.dollhouse.demo.catalog.Product;
import dev.dollhouse.demo.web.Parameters;
import dev.dollhouse.demo.web.SqlCount;
import dev.dollhouse.demo.web.Views;
import dev.dollhouse.demo.web.WayBack;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** Shows a form for an entity, validates it, saves it and purges the blocks that showed it. */
abstract class EditServlet<T> extends HttpServlet {
  private static final Map<String, String> CONFLICT =
      Map.of(
          "version", "Someone else has just changed this. Here is their version: edit it again.");

  private final String template;
  private final Database database;
  private final Views views;
  private final FragmentCache cache;

  EditServlet(String template, Database database, Views views, FragmentCache cache) {
    this.template = template;
    this.database = database;
    this.views = views;
    this.cache = cache;
  }

  abstract Optional<T> find(Catalog catalog, int id);

  abstract Form<T> formOf(T entity);

  abstract Form<T> submitted(HttpServletRequest request);

  /** The product on whose card and page the entity appears. */
  abstract Product productOf(T entity);

  @Override
  protected final void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    showSaved(Map.of(), request, response);
  }

  @Override
  protected final void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try (Catalog catalog = database.open(SqlCount.of(request))) {
      T entity = Parameters.id(request).flatMap(id -> find(catalog, id)).orElse(null);
      if (entity == null) {
        response.sendError(HttpServletResponse.SC_NOT_FOUND);
        return;
      }
      Form<T> form = submitted(request);
      Map<String, String> errors = form.errors();
      if (!errors.isEmpty()) {
        response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
        show(entity, form, errors, request, response);
        return;
      }
      form.applyTo(entity);
      if (form.isCurrent(entity) && catalog.save()) {
        // After the commit. This reaches the entity's blocks and all around them, in JSP too.
        cache.invalidate(entity);
        response.sendRedirect(WayBack.to(productOf(entity), catalog, request));
        return;
      }
    }
    response.setStatus(HttpServletResponse.SC_CONFLICT);
    showSaved(CONFLICT, request, response);
  }

  private void showSaved(
      Map<String, String> errors, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try (Catalog catalog = database.open(SqlCount.of(request))) {
      T entity = Parameters.id(request).flatMap(id -> find(catalog, id)).orElse(null);
      if (entity == null) {
        response.sendError(HttpServletResponse.SC_NOT_FOUND);
        return;
      }
      show(entity, formOf(entity), errors, request, response);
    }
  }

  private void show(
      T entity,
      Form<T> form,
      Map<String, String> errors,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    request.setAttribute("product", productOf(entity));
    request.setAttribute("form", form);
    request.setAttribute("errors", errors);
    views.render(template, request, response);
  }
}
