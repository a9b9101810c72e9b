package dev.dollhouse.demo.mistakes;

import dev.dollhouse.demo.catalog.Catalog;
import dev.dollhouse.demo.catalog.Category;
import dev.dollhouse.demo.catalog.Database;
import dev.dollhouse.demo.catalog.Product;
import dev.dollhouse.demo.web.Parameters;
import dev.dollhouse.demo.web.SqlCount;
import dev.dollhouse.demo.web.Views;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A page that makes one mistake, such as {@code /mistakes/menu?example=3}. Each example stands for
 * another visitor, with other products on the page.
 */
public final class ExampleServlet extends HttpServlet {
  private static final int PRODUCTS = 4;
  private static final int LAST_VIEWED = 3;

  /** One for each product with each last viewed one. */
  static final List<Integer> EXAMPLES =
      IntStream.rangeClosed(1, PRODUCTS * LAST_VIEWED).boxed().toList();

  private final Database database;
  private final Views views;

  public ExampleServlet(Database database, Views views) {
    this.database = database;
    this.views = views;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Mistake mistake = Mistake.bySlug(Parameters.slug(request)).orElse(null);

    int index = EXAMPLES.indexOf(Parameters.ordinal(request, "example").orElse(0));
    if (Parameters.slug(request).isEmpty()) {
      response.sendRedirect(request.getContextPath() + "/mistakes");
    } else if (mistake == null || index < 0) {
      response.sendError(HttpServletResponse.SC_NOT_FOUND);
    } else {
      try (Catalog catalog = database.open(SqlCount.of(request))) {
        addModels(request, catalog.products(Category.LOUNGE, 1), index);
        request.setAttribute("mistake", mistake);
        request.setAttribute("example", EXAMPLES.get(index));
        request.setAttribute("examples", EXAMPLES);
        views.render("mistakes/example", request, response);
      }
    }
  }

  private static void addModels(HttpServletRequest request, List<Product> shelf, int index) {
    Product product = shelf.get(index % PRODUCTS);
    Product lastViewed = shelf.get(PRODUCTS + index / PRODUCTS);
    Product offer = shelf.get(PRODUCTS + LAST_VIEWED + index % PRODUCTS);
    request.setAttribute("product", product);
    request.setAttribute("review", product.getReviews().get(0));
    request.setAttribute("lastViewed", lastViewed);
    request.setAttribute("offer", offer);

    List<Product> products = List.of(product, lastViewed, offer);
    request.setAttribute("products", products);
    request.setAttribute("ids", products.stream().map(Product::getId).toList());
  }
}
