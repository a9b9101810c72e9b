package dev.dollhouse.demo.admin;

import static dev.dollhouse.demo.web.Parameters.text;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.ScheduledPurge;
import dev.dollhouse.demo.catalog.Catalog;
import dev.dollhouse.demo.catalog.Database;
import dev.dollhouse.demo.catalog.Product;
import dev.dollhouse.demo.stock.Warehouse;
import dev.dollhouse.demo.web.Parameters;
import dev.dollhouse.demo.web.Views;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** The page on which an admin breaks the warehouse, and sets when a product appears. */
public final class ControlsServlet extends HttpServlet {
  private final Database database;
  private final Views views;
  private final FragmentCache cache;
  private final Warehouse warehouse;

  public ControlsServlet(Database database, Views views, FragmentCache cache, Warehouse warehouse) {
    this.database = database;
    this.views = views;
    this.cache = cache;
    this.warehouse = warehouse;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    show(LaunchForm.inAMinute(), Map.of(), request, response);
  }

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String changedPart = "#scheduled";
    if (request.getParameter("state") != null) {
      setWarehouse(text(request, "state"));
      changedPart = "#warehouse";
    } else if (request.getParameter("cancel") != null) {
      cancel(text(request, "cancel"));
    } else {
      LaunchForm form = new LaunchForm(text(request, "product"), text(request, "at"));
      Map<String, String> errors = launch(form);
      if (!errors.isEmpty()) {
        response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
        show(form, errors, request, response);
        return;
      }
    }
    response.sendRedirect(request.getContextPath() + request.getServletPath() + changedPart);
  }

  private void setWarehouse(String name) {
    for (Warehouse.State state : Warehouse.State.values()) {
      if (state.name().equals(name)) {
        warehouse.setState(state);
      }
    }
  }

  private void cancel(String description) {
    for (ScheduledPurge purge : cache.scheduledPurges()) {
      if (purge.toString().equals(description)) {
        purge.cancel();
      }
    }
  }

  /**
   * Sets the product's time, or returns a message for the field that is wrong. It is synchronized
   * so that a form which is sent twice does not conflict with itself.
   */
  private synchronized Map<String, String> launch(LaunchForm form) {
    Instant time = form.time().orElse(null);
    if (time == null) {
      return Map.of("at", "Enter a date and time within a year of now.");
    }
    try (Catalog catalog = database.open()) {
      Product product = Parameters.positive(form.product()).flatMap(catalog::product).orElse(null);
      if (product == null) {
        return Map.of("product", "Enter the number that ends a product's address, such as 42.");
      }
      product.appearAt(time);
      if (!catalog.save()) {
        return Map.of("product", "Someone else has just changed this product. Try again.");
      }
      // The UPDATE has purged what showed the product. When it appears there will be no write.
      cache.invalidateAt(time, product, Catalog.LISTINGS);
      return Map.of();
    }
  }

  private void show(
      LaunchForm form,
      Map<String, String> errors,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    request.setAttribute("warehouse", warehouse);
    request.setAttribute("states", List.of(Warehouse.State.values()));
    request.setAttribute("purges", cache.scheduledPurges());
    request.setAttribute("form", form);
    request.setAttribute("errors", errors);
    try (Catalog catalog = database.open()) {
      request.setAttribute("awaiting", catalog.awaitingLaunch());
    }
    views.render("controls", request, response);
  }
}
