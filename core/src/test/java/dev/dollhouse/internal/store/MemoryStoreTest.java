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
  void keepsEntriesAgainAfterTheClockWasAheadAndIsCorrected() {
    Duration ttl = Duration.ofMinutes(10);
    long right = now;
    now = right + Duration.ofHours(1).toMillis();
    store.put(entry("early", "text", ttl), now);

    now = right;
    store.put(entry("a", "text", ttl), now);

    assertThat(store.getLocal(key("a"), now + ttl.toMillis() - 1)).isNotNull();
    assertThat(store.getLocal(key("a"), now + 2 * ttl.toMillis())).isNull();
    assertThat(store.getLocal(key("early"), now + 2 * ttl.toMillis())).isNull();
  }

  @Test
  void freesWhatHasExpired() {
    store.put(entry("a", "text"), now);
    assertThat(store.getLocal(key("other"), now + Duration.ofHours(3).toMillis())).isNull();
    assertThat(((MemoryStore) store).weight()).isZero();
  }
}
