package dev.dollhouse.demo.mistakes;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.demo.catalog.Catalog;
import dev.dollhouse.demo.catalog.Category;
import dev.dollhouse.demo.catalog.Database;
import dev.dollhouse.demo.catalog.Product;
import dev.dollhouse.demo.web.Parameters;
import dev.dollhouse.demo.web.Views;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A page that makes one mistake, such as {@code /mistakes/menu?example=3}. Each example stands for
 * another visitor, with another first name and other products on the page.
 */
public final class ExampleServlet extends HttpServlet {
  private static final int PRODUCTS = 4;
  private static final int LAST_VIEWED = 3;
  private static final List<String> FIRST_NAMES = List.of("Amara", "Bruno", "Chen");

  /** The examples' numbers: one for each pair of a product and a last viewed product. */
  static final List<Integer> EXAMPLES =
      IntStream.rangeClosed(1, PRODUCTS * LAST_VIEWED).boxed().toList();

  private final Database database;
  private final Views views;
  private final FragmentCache cache;

  public ExampleServlet(Database database, Views views, FragmentCache cache) {
    this.database = database;
    this.views = views;
    this.cache = cache;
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
      if (mistake == Mistake.USER) {
        request.getSession().setAttribute("firstName", FIRST_NAMES.get(index % FIRST_NAMES.size()));
      }
      try (Catalog catalog = database.open()) {
        addModels(request, catalog, index);
        request.setAttribute("mistake", mistake);
        request.setAttribute("example", EXAMPLES.get(index));
        request.setAttribute("examples", EXAMPLES);
        views.render("mistakes/example", request, response);
      }
    }
  }

  private void addModels(HttpServletRequest request, Catalog catalog, int index) {
    List<Product> shelf = catalog.products(Category.LOUNGE, 1);
    Product product = shelf.get(index % PRODUCTS);
    Product lastViewed = shelf.get(PRODUCTS + index / PRODUCTS);
    Product offer = shelf.get(PRODUCTS + LAST_VIEWED + index % PRODUCTS);
    request.setAttribute("product", product);
    request.setAttribute("review", product.getReviews().get(0));
    request.setAttribute("lastViewed", lastViewed);
    request.setAttribute("offer", offer);

    List<Long> ids = List.of(product.getId(), lastViewed.getId(), offer.getId());
    request.setAttribute("ids", ids);
    request.setAttribute("products", cache.lazy(() -> catalog.inOrder(ids)));
  }
}
