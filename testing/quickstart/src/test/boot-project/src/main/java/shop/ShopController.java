package shop;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.servlet.Caching;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ResponseBody;

@Controller
class ShopController {
  private final FragmentCache cache;

  ShopController(FragmentCache cache) {
    this.cache = cache;
  }

  /** Shows two products and a cart count, all made from the parameters of the request. */
  @GetMapping("/thymeleaf")
  String page(Model model, String wood, long version, String cart) {
    model.addAttribute(
        "products",
        List.of(new Product(1, version, wood + " chair"), new Product(2, version, wood + " table")));
    model.addAttribute("cartCount", cart);
    return "page";
  }

  @GetMapping("/products/all")
  String products(Model model, String wood, long version) {
    page(model, wood, version, "0");
    return "products";
  }

  @GetMapping("/release")
  @ResponseBody
  String release() {
    return cache.engine().settings().release();
  }

  @GetMapping("/setup")
  @ResponseBody
  String setup(HttpServletRequest request) {
    ServletContext context = request.getServletContext();
    return "dev=%s oneCache=%s filters=%s"
        .formatted(
            cache.report().dev(),
            Caching.cache(context) == cache,
            context.getFilterRegistrations().values().stream()
                .filter(filter -> filter.getClassName().startsWith("dev.dollhouse."))
                .count());
  }
}
