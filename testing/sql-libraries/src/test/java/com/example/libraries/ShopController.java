package com.example.libraries;

import dev.dollhouse.FragmentCache;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;

/** Shows the name of the product with a slug, or all the names for the slug {@code all}. */
@Controller
class ShopController {
  final AtomicInteger loads = new AtomicInteger();
  private final Map<String, Products> libraries;
  private final FragmentCache cache;

  ShopController(Map<String, Products> libraries, FragmentCache cache) {
    this.libraries = libraries;
    this.cache = cache;
  }

  @GetMapping("/block/{library}/{slug}")
  String block(@PathVariable String library, @PathVariable String slug, Model model) {
    model.addAttribute("names", cache.lazy(() -> names(library, slug)));
    return "block";
  }

  @GetMapping("/page/{library}/{slug}")
  String page(@PathVariable String library, @PathVariable String slug, Model model) {
    model.addAttribute("names", names(library, slug));
    return "page";
  }

  private String names(String library, String slug) {
    loads.incrementAndGet();
    Products products = libraries.get(library);
    Stream<Product> found =
        slug.equals("all") ? products.all().stream() : products.find(slug).stream();
    return found.map(Product::name).collect(Collectors.joining(" "));
  }
}
