package dev.dollhouse.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class MemoryStoreTest extends StoreContract {
  private static final long LIMIT = 8 << 20;

  @Override
  protected Store open() {
    return new MemoryStore(LIMIT, now);
  }

  @Override
  protected Entry[] find(long time, Entry... wanted) {
    return Arrays.stream(wanted)
        .map(entry -> store.getLocal(entry.key(), time))
        .toArray(Entry[]::new);
  }

  @Test
  void staysWithinItsBytes() {
    for (int i = 0; i < 1000; i++) {
      store.put(entry("k" + i, "x".repeat(50_000)), now);
    }
    assertThat(((MemoryStore) store).weight()).isBetween(LIMIT / 2, LIMIT);
  }

  @Test
  void freesWhatHasExpired() {
    store.put(entry("a", "text"), now);
    assertThat(store.getLocal(key("other"), now + Duration.ofHours(3).toMillis())).isNull();
    assertThat(((MemoryStore) store).weight()).isZero();
  }
}
