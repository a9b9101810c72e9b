package dev.dollhouse.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.key.Key;
import dev.dollhouse.purge.Journal;
import dev.dollhouse.purge.Position;
import dev.dollhouse.purge.Purge;
import dev.dollhouse.purge.Stamp;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every store must do. Each store's test extends this. */
abstract class StoreContract {
  protected long now = System.currentTimeMillis();
  protected Store store;

  /** Returns an empty store. */
  protected abstract Store open();

  @BeforeEach
  void openStore() {
    store = open();
  }

  @AfterEach
  void closeStore() {
    store.close();
  }

  static Key key(String name) {
    return Key.digestOf(List.of(name));
  }

  protected Entry entry(String name, String text, Duration ttl) {
    return new Entry(
        key(name),
        key("version of " + text),
        List.of(new Segment.Text(text)),
        List.of(Input.variable("p"), Input.USER),
        true,
        Map.of("parts", "digest"),
        new Stamp(new Position(7, 3), List.of("card", "product/1")),
        Lifetime.of(now + ttl.toMillis(), 1000, Long.MAX_VALUE));
  }

  protected Entry entry(String name, String text) {
    return entry(name, text, Duration.ofHours(1));
  }

  @Test
  void readsABatchInOrderWithGapsForMisses() {
    Entry a = entry("a", "Stühl 椅 😀 \0");
    Entry upper = entry("A", "x".repeat(1_000_000));
    store.write(List.of(a, upper), now);
    assertThat(store.read(new Key[] {key("A"), null, key("absent"), key("a")}, now))
        .usingRecursiveComparison()
        .isEqualTo(new Entry[] {upper, null, null, a});
    assertThat(store.read(new Key[0], now)).isEmpty();
  }

  @Test
  void aWriteReplacesTheSlotAndItsLifetime() {
    store.write(List.of(entry("a", "old")), now);
    store.write(List.of(entry("a", "new", Duration.ofSeconds(5))), now);
    assertThat(store.read(key("a"), now).segments()).containsExactly(new Segment.Text("new"));
    assertThat(store.read(key("a"), now + 6000)).isNull();
  }

  @Test
  void anEntryIsKeptThroughItsStaleTimeAndNoLonger() {
    store.write(List.of(entry("a", "text", Duration.ofSeconds(10))), now);
    assertThat(store.read(key("a"), now + 10_999)).isNotNull();
    assertThat(store.read(key("a"), now + 11_000)).isNull();
  }

  @Test
  void theLogIsOrderedAndKeepsOnlyTheLastOfEachPurge() {
    Position start = store.since(Position.NONE).head();
    store.append(List.of(Purge.tag("a"), Purge.pattern("b*")));
    Position middle = store.since(start).head();
    store.append(List.of(Purge.ALL, Purge.tag("a")));
    assertThat(store.since(start).purges().values())
        .containsExactly(Purge.pattern("b*"), Purge.ALL, Purge.tag("a"));
    Journal.Slice tail = store.since(middle);
    assertThat(tail.purges().values()).containsExactly(Purge.ALL, Purge.tag("a"));
    assertThat(tail.head()).isEqualTo(new Position(start.generation(), tail.purges().lastKey()));
    assertThat(store.since(tail.head()).purges()).isEmpty();
  }

  @Test
  void aPositionOfAnotherGenerationGetsTheWholeLog() {
    store.append(List.of(Purge.tag("a")));
    assertThat(store.since(new Position(2, 1000)).purges().values())
        .containsExactly(Purge.tag("a"));
  }

  @Test
  void concurrentPurgesAllGetAPosition() {
    IntStream.range(0, 200).parallel().forEach(i -> store.append(List.of(Purge.tag("t" + i))));
    assertThat(store.since(Position.NONE).purges()).hasSize(200);
  }
}
