package dev.dollhouse.benchmarks.store;

import dev.dollhouse.benchmarks.catalog.Product;
import dev.dollhouse.benchmarks.contest.HandCache;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps the cards on a server, each under its product's id and version. */
abstract class RemoteCards implements HandCache {
  /** Returns a card or null for each key. */
  abstract List<@Nullable String> read(String[] keys);

  abstract void write(String key, String card);

  @Override
  public List<String> cards(List<Product> products, Function<Product, String> render) {
    String[] keys = new String[products.size()];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = "card:" + products.get(i).getId() + ':' + products.get(i).getVersion();
    }
    List<@Nullable String> found = read(keys);
    List<String> cards = new ArrayList<>(keys.length);
    for (int i = 0; i < keys.length; i++) {
      String card = found.get(i);
      if (card == null) {
        card = render.apply(products.get(i));
        write(keys[i], card);
      }
      cards.add(card);
    }
    return cards;
  }
}
