package dev.dollhouse.benchmarks.contest;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.dollhouse.benchmarks.catalog.Product;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Keeps the cards in this process. An edited product's card replaces its old one. */
public final class CaffeineCards implements HandCache {
  private record Card(long version, String html) {}

  private final Cache<Long, Card> cards = Caffeine.newBuilder().maximumSize(10_000).build();

  @Override
  public List<String> cards(List<Product> products, Function<Product, String> render) {
    List<String> html = new ArrayList<>(products.size());
    for (Product product : products) {
      Card card = cards.getIfPresent(product.getId());
      if (card == null || card.version() != product.getVersion()) {
        card = new Card(product.getVersion(), render.apply(product));
        cards.put(product.getId(), card);
      }
      html.add(card.html());
    }
    return html;
  }
}
