package dev.dollhouse.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.PurgeLogReplica;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.spi.NativeLog;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every store must do. Each store's test extends this. */
abstract class StoreContract {
  protected static final String BLOCK = "shop/card.html-12";

  protected volatile long now = System.currentTimeMillis();
  protected Store store;

  /** Returns an empty store. */
  protected abstract Store open();

  /** Returns the entries that were written, as a node that did not write them finds them. */
  protected abstract Entry[] find(long time, Entry... wanted);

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

  protected Entry entry(String name, String text, Duration ttl, Position position) {
    return new Entry(
        BLOCK,
        key(name),
        key("version"),
        List.of(new Segment.Text(text)),
        true,
        Map.of("parts", "digest"),
        new Stamp(position, List.of("card", "product/1"), Stamp.LONG_AGO),
        Lifetime.of(now + ttl.toMillis(), 1000, Long.MAX_VALUE));
  }

  protected Entry entry(String name, String text, Duration ttl) {
    return entry(name, text, ttl, new Position(7, 3));
  }

  protected Entry entry(String name, String text) {
    return entry(name, text, Duration.ofHours(1));
  }

  protected Position append(Purge... purges) {
    return store.exchange(Position.NONE, List.of(purges)).head();
  }

  protected Collection<Purge> after(Position position) {
    return store.exchange(position, List.of()).purges().values();
  }

  @Test
  void readsABatchInOrderWithGapsForMisses() {
    Entry a = entry("a", "Stühl 椅 😀 \0 \ud800");
    Entry upper = entry("A", "x".repeat(1_000_000));
    store.put(a, now);
    store.put(upper, now);
    assertThat(find(now, upper, entry("absent", ""), a))
        .usingRecursiveComparison()
        .isEqualTo(new Entry[] {upper, null, a});
    assertThat(find(now)).isEmpty();
  }

  @Test
  void aWriteReplacesTheEntryAndItsLifetime() {
    Entry old = entry("a", "old");
    store.put(old, now);
    assertThat(find(now, old)).doesNotContainNull();
    store.put(entry("a", "new", Duration.ofSeconds(50)), now);
    assertThat(find(now, old)[0].segments()).containsExactly(new Segment.Text("new"));
    assertThat(find(now + 51_000, old)).containsOnlyNulls();
  }

  @Test
  void anEntryIsKeptThroughItsStaleTimeAndNoLonger() {
    Entry entry = entry("a", "text", Duration.ofSeconds(50));
    store.put(entry, now);
    assertThat(find(now + 50_999, entry)).doesNotContainNull();
    assertThat(find(now + 51_000, entry)).containsOnlyNulls();
  }

  @Test
  void theLogIsOrderedAndKeepsOnlyTheLastOfEachPurge() {
    Position start = append();
    Position middle = append(Purge.tag("a"), Purge.pattern("b*"));
    Position end = append(Purge.ALL, Purge.tag("a"));
    assertThat(after(start)).containsExactly(Purge.pattern("b*"), Purge.ALL, Purge.tag("a"));
    assertThat(after(middle)).containsExactly(Purge.ALL, Purge.tag("a"));
    assertThat(end).isEqualTo(new Position(start.generation(), 4));
    assertThat(after(end)).isEmpty();
  }

  @Test
  void theLogKeepsAnyText() {
    Purge[] purges = {
      Purge.tag("a"),
      Purge.tag("á"),
      Purge.pattern("a"),
      Purge.tag("'; -- \0 😀 \ud800"),
      Purge.tag("椅".repeat(1000))
    };
    append(purges);
    assertThat(after(Position.NONE)).containsExactly(purges);
  }

  @Test
  void aPositionOfAnotherGenerationGetsTheWholeLog() {
    append(Purge.tag("a"));
    assertThat(after(new Position(2, 1000))).containsExactly(Purge.tag("a"));
  }

  @Test
  void aNewNodeReadsALongLogWhole() {
    var writer = new PurgeLogReplica(store, null);
    writer.poll();
    Position start = writer.position();
    writer.purge(
        IntStream.range(0, NativeLog.PAGE + 50).mapToObj(i -> Purge.tag("t" + i)).toList());
    writer.poll();
    var reader = new PurgeLogReplica(store, null);
    reader.poll();
    assertThat(reader.position()).isEqualTo(writer.position());
    assertThat(Stream.of("t0", "t" + (NativeLog.PAGE + 49), "other"))
        .map(tag -> reader.holds(new Stamp(start, List.of(tag), 0)))
        .containsExactly(false, false, true);
  }
}
