package dev.dollhouse.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.dollhouse.internal.store.Share.Item;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FairEvictionTest {
  @Test
  void popularItemsStayWhenTheCacheFirstFills() {
    Cache<Integer, Item> cache =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(100_000)
            .weigher((Integer key, Item item) -> item.weight())
            .removalListener((key, item, cause) -> item.removed())
            .build();
    var eviction = new FairEviction<>(cache);
    var share = new Share();

    for (int key = 0; key < 2000 && eviction.evicted() == 0; key++) {
      Item item = new Item(share, 100) {};
      eviction.put(key, item);
      for (int uses = 0; key < 500 && uses < Item.POPULAR; uses++) {
        item.use();
      }
    }

    assertThat(eviction.evicted()).isPositive();
    assertThat(cache.asMap()).containsKeys(IntStream.range(0, 500).boxed().toArray(Integer[]::new));
  }
}
