package dev.dollhouse.scenarios.generated;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.models.Profile;
import dev.dollhouse.scenarios.models.Review;
import dev.dollhouse.scenarios.site.FakeClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The data behind generated pages, and the changes that an application makes to it. */
final class Shop {
  private static final List<String> WORDS =
      List.of("Bed", "", "null", "<b>&\"'", "[[${title}]]", "a:b", "Zoë");

  private final List<Product> products = new ArrayList<>();
  private final FragmentCache cache;
  private final FakeClock clock;
  private String title = "Shop";
  private boolean open = true;
  private int serial;

  Shop(FragmentCache cache, FakeClock clock) {
    this.cache = cache;
    this.clock = clock;
    for (int i = 0; i < 3; i++) {
      addProduct("Cot");
    }
  }

  Map<String, Object> model(String user) {
    return Map.of(
        "title",
        title,
        "open",
        open,
        "products",
        List.copyOf(products),
        "featured",
        products.get(0),
        "profile",
        new Profile(user, "basic"));
  }

  /** Makes one change, purges what the manual asks an application to purge, and describes it. */
  String change(Choices choices) {
    int index = choices.below(products.size());
    Product product = products.get(index);
    long id = (Long) product.cacheId();
    Review[] reviews = product.getReviews().toArray(Review[]::new);
    String word = choices.among(WORDS);
    switch (choices.below(10)) {
      case 0 -> {
        products.set(index, new Product(id, ++serial, word + serial, reviews));
        return "new version of product " + id;
      }
      case 1 -> {
        products.set(index, new Product(id, product.cacheVersion(), word + ++serial, reviews));
        cache.invalidate(product);
        return "edit and purge of product " + id + " without a new version";
      }
      case 2 -> {
        reviews[0] = new Review((Long) reviews[0].cacheId(), ++serial, word + serial);
        products.set(index, new Product(id, product.cacheVersion(), product.getName(), reviews));
        cache.invalidate(reviews[0]);
        return "edit and purge of the first review of product " + id;
      }
      case 3 -> {
        Collections.rotate(products, 1);
        return "reordering";
      }
      case 4 -> {
        if (products.size() < 3) {
          addProduct(word);
          return "new product";
        }
        products.remove(index);
        return "removal of product " + id;
      }
      case 5 -> {
        title = word;
        return "title " + word;
      }
      case 6 -> {
        open = !open;
        return "open " + open;
      }
      case 7 -> {
        clock.advance(Duration.ofMinutes(6));
        return "six minutes";
      }
      case 8 -> {
        cache.invalidate("promo");
        return "purge of promo";
      }
      default -> {
        cache.invalidateMatching("review/*");
        return "purge of all reviews";
      }
    }
  }

  private void addProduct(String name) {
    int id = ++serial;
    products.add(
        new Product(id, 0, name + id, new Review(id, 0, "Good " + id), new Review(-id, 0, "Poor")));
  }
}
