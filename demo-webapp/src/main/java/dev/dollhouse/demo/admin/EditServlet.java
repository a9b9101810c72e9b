package dev.dollhouse.demo.admin;

import dev.dollhouse.demo.catalog.Catalog;
import dev.dollhouse.demo.catalog.Database;
import dev.dollhouse.demo.catalog.Product;
import dev.dollhouse.demo.web.Parameters;
import dev.dollhouse.demo.web.Views;
import dev.dollhouse.demo.web.WayBack;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Shows a form for an entity, validates it and saves it. There is no purge code: Dollhouse sees the
 * UPDATE, and after the commit it purges the blocks, pages and values that read the row.
 */
abstract class EditServlet<T> extends HttpServlet {
  private static final Map<String, String> CONFLICT =
      Map.of(
          "version", "Someone else has just changed this. Here is their version: edit it again.");

  private final String template;
  private final Database database;
  private final Views views;

  EditServlet(String template, Database database, Views views) {
    this.template = template;
    this.database = database;
    this.views = views;
  }

  abstract Optional<T> find(Catalog catalog, int id);

  abstract Form<T> formOf(T entity);

  abstract Form<T> submitted(HttpServletRequest request);

  /** The id of the HTML element that shows the entity. */
  abstract String elementId(T entity);

  /** The product on whose card and page the entity appears. */
  abstract Product productOf(T entity);

  @Override
  protected final void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try (Catalog catalog = database.open()) {
      T entity = findOrSendError(catalog, request, response);
      if (entity != null) {
        show(entity, formOf(entity), Map.of(), request, response);
      }
    }
  }

  @Override
  protected final void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Form<T> form = submitted(request);
    Map<String, String> errors = form.errors();
    if (errors.isEmpty()) {
      saveIfCurrent(form, request);
    }
    // The answer depends on what the database holds and not on which request saved it. So a form
    // that is sent twice succeeds twice, and only a different edit is a conflict.
    try (Catalog catalog = database.open()) {
      T entity = findOrSendError(catalog, request, response);
      if (entity == null) {
        return;
      }
      if (!errors.isEmpty()) {
        response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
        show(entity, form, errors, request, response);
      } else if (form.matches(entity)) {
        response.sendRedirect(WayBack.to(productOf(entity), elementId(entity), catalog, request));
      } else {
        response.setStatus(HttpServletResponse.SC_CONFLICT);
        show(entity, formOf(entity), CONFLICT, request, response);
      }
    }
  }

  private void saveIfCurrent(Form<T> form, HttpServletRequest request) {
    try (Catalog catalog = database.open()) {
      T entity = Parameters.id(request).flatMap(id -> find(catalog, id)).orElse(null);
      if (entity != null && form.isCurrent(entity)) {
        form.applyTo(entity);
        catalog.save();
      }
    }
  }

  private @Nullable T findOrSendError(
      Catalog catalog, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    T entity = Parameters.id(request).flatMap(id -> find(catalog, id)).orElse(null);
    if (entity == null) {
      response.sendError(HttpServletResponse.SC_NOT_FOUND);
    }
    return entity;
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
