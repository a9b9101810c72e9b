package dev.dollhouse.benchmarks.page;

import dev.dollhouse.benchmarks.catalog.Product;
import dev.dollhouse.benchmarks.servlet.Container;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** The catalogue's controller, which forwards to a JSP and counts how often it does. */
final class CatalogServlet extends HttpServlet {
  private static final long serialVersionUID = 1;

  private final transient List<Product> products;
  private final LongAdder renders = new LongAdder();

  CatalogServlet(List<Product> products) {
    this.products = products;
  }

  /** Returns how many pages were rendered since the last call. */
  long takeRenders() {
    return renders.sumThenReset();
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    renders.increment();
    request.setAttribute("title", "Furniture");
    request.setAttribute("products", products);
    boolean hasForms = request.getServletPath().startsWith(Site.ONE_FORM);
    request
        .getRequestDispatcher(hasForms ? request.getServletPath() + ".jsp" : Container.PAGE)
        .forward(request, response);
  }
}
