package dev.dollhouse.scenarios.manual;

import dev.dollhouse.scenarios.jsp.JspSite;
import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.testservers.Example;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** Runs the manual's JSP examples. */
class JspManualTest extends JspSite {
  private static final List<Product> PRODUCTS =
      List.of(new Product(1, 1, "Chair"), new Product(2, 1, "Table"));

  @Test
  void theThreeTags() {
    String body = "${empty p ? 'Menu' : p.name}${status.count}";
    file("tags.jsp", Example.in("docs/jsp.md", "<cache:each").withBody(body));
    file("WEB-INF/cart.jsp", "${cartCount} in your cart");

    user("ann").get("tags", model(1, 5)).shows("Menu Chair1 Table2 5 in your cart").hadHits(0);
    user("ben").get("tags", model(1, 6)).shows("Menu Chair1 Table2 6 in your cart").wasHit();
    user("eve", "admin").get("tags").rendered("tags.jsp:3");
    user("ben").get("tags", model(2, 6)).rendered("tags.jsp:3");
  }

  @Test
  void aHoleKeepsItsArgument() {
    String view =
        page(
            "<cache:each var='p' items='${products}' ttl='1h'>"
                + Example.in("docs/holes.md", "stock.jsp").text()
                + "</cache:each>");
    file("WEB-INF/stock.jsp", "${stock[productId]}");

    guest().get(view, withStock(3, 4)).shows("3 4").wasMiss();
    guest().get(view, withStock(2, 0)).shows("2 0").wasHit();
  }

  private static Map<String, ?> model(int page, int cartCount) {
    return Map.of("category", "oak", "page", page, "products", PRODUCTS, "cartCount", cartCount);
  }

  private static Map<String, ?> withStock(int chairs, int tables) {
    return Map.of("products", PRODUCTS, "stock", Map.of(1L, chairs, 2L, tables));
  }

  @Test
  void aBlockIsAHitWhileWhatItUsedIsTheSame() {
    String view = page(Example.in("docs/jsp.md", "order.product").text());
    IntFunction<Map<String, Object>> stocked =
        stock -> Map.of("order", Map.of("product", Map.of("name", "Bed", "stock", stock)));

    guest().get(view, stocked.apply(3)).shows("Bed in stock").wasMiss();
    guest().get(view, stocked.apply(2)).shows("Bed in stock").wasHit();
    guest().get(view, stocked.apply(0)).shows("Bed").wasMiss();
  }
}
