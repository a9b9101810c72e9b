package dev.dollhouse.demo.cart;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.demo.account.SignInServlet;
import dev.dollhouse.demo.catalog.Catalog;
import dev.dollhouse.demo.catalog.Database;
import dev.dollhouse.demo.catalog.Product;
import dev.dollhouse.demo.web.Parameters;
import dev.dollhouse.demo.web.Views;
import dev.dollhouse.demo.web.WayBack;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/**
 * Shows the cart. A POST to {@code /cart/42} adds that product, or removes it. Nothing is purged.
 */
public final class CartServlet extends HttpServlet {
  private final Database database;
  private final Views views;

  public CartServlet(Database database, Views views) {
    this.database = database;
    this.views = views;
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    if (request.getAttribute(Cart.NAME) == null) {
      // Whoever was adding a product when the session ended gets back to that product.
      String destination =
          Parameters.id(request)
              .filter(unused -> !isRemoval(request))
              .map(id -> "/products/" + id)
              .orElse("/cart");
      SignInServlet.ask(destination, request, response);
    } else {
      super.service(request, response);
    }
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Map<Long, Integer> quantities = cart(request).quantities();
    try (Catalog catalog = database.open()) {
      List<Line> lines =
          catalog.products(quantities.keySet()).stream()
              .map(product -> new Line(product, requireNonNull(quantities.get(product.getId()))))
              .toList();
      request.setAttribute("lines", lines);
      request.setAttribute(
          "total", lines.stream().map(Line::amount).reduce(BigDecimal.ZERO, BigDecimal::add));
      views.render("cart", request, response);
    }
  }

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try (Catalog catalog = database.open()) {
      Product product = Parameters.id(request).flatMap(catalog::product).orElse(null);
      boolean remove = isRemoval(request);
      if (product == null || !(remove || product.hasAppeared())) {
        response.sendError(HttpServletResponse.SC_NOT_FOUND);
      } else if (remove) {
        cart(request).remove(product.getId());
        response.sendRedirect(request.getContextPath() + "/cart");
      } else {
        cart(request).add(product.getId());
        response.sendRedirect(WayBack.to(product, "buy-" + product.getId(), catalog, request));
      }
    }
  }

  private static boolean isRemoval(HttpServletRequest request) {
    return request.getParameter("remove") != null;
  }

  private static Cart cart(HttpServletRequest request) {
    return (Cart) request.getAttribute(Cart.NAME);
  }
}
