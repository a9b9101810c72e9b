package dev.dollhouse.internal.block;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Lifetime;
import dev.dollhouse.testservers.Await;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who gets the room of an 8 MB cache. An entry here takes about 2.5 KB. */
class AdmissionTest {
  private static final String TEXT = "x".repeat(1000);
  private static final CacheFixture.Body CARD = use -> use.show(use.variable("id")) + TEXT;

  private Instant now = Instant.parse("2030-01-01T00:00:00Z");
  private final CacheFixture fixture =
      new CacheFixture(FragmentCache.builder().maxMemory(8 << 20).clock(() -> now));
  private final Block cards = fixture.block("cards");

  @AfterEach
  void close() {
    fixture.close();
  }

  /** Asks for each id some times in a row, and returns the hits. */
  private long ask(Block block, int first, int count, int times) {
    long before = block.stats().hits();
    for (int i = 0; i < count * times; i++) {
      int id = first + i / times;
      assertThat(fixture.request(block, Map.of("id", id), CARD)).isEqualTo(id + TEXT);
    }
    return block.stats().hits() - before;
  }

  @Test
  void aBlockThatIsSeldomReusedStoresAKeyWhenItComesAgain() {
    ask(cards, 0, 2000, 1);

    assertThat(cards.stats().storedBytes()).isBetween(4L << 20, (4L << 20) + 3000);
    assertThat(ask(cards, 5000, 1, 3)).isOne();
  }

  @Test
  void urlsThatDifferOnlyNearTheirStartAreNotTakenForOneAnother() {
    for (int i = 10_000; i < 15_000; i++) {
      fixture.request(cards, Map.of("id", "/?q=" + i + "&sort=price&page=1"), CARD);
    }

    assertThat(cards.stats().storedBytes()).isLessThan(5L << 20);
    assertThat(cards.stats().misses(MissReason.EVICTED)).isZero();
  }

  @Test
  void itTakesNewKeysAgainOnceItsUnreadEntriesHaveExpired() {
    ask(cards, 0, 2000, 1);
    now = now.plus(ofHours(2));

    assertThat(ask(cards, 5000, 1, 2)).isOne();
  }

  @Test
  void aKeyThatAnotherRequestWaitsForIsStoredAtOnce() throws Exception {
    ask(cards, 0, 2000, 1);
    var waiter = new FutureTask<>(() -> ask(cards, 5000, 1, 1));
    var thread = new Thread(waiter);

    fixture.request(
        cards,
        Map.of("id", 5000),
        use -> {
          thread.start();
          Await.until(
              "the other request waits", () -> thread.getState() == Thread.State.TIMED_WAITING);
          return CARD.render(use);
        });

    assertThat(waiter.get()).isOne();
  }

  @Test
  void aBlockThatIsAloneUsesTheRoom() {
    ask(cards, 0, 2800, 1);
    ask(cards, 0, 2800, 1);

    assertThat(ask(cards, 0, 2800, 1)).isEqualTo(2800);
  }

  @Test
  void aWalkThatIsALittleLargerThanTheRoomMostlyHits() {
    for (int walk = 0; walk < 4; walk++) {
      ask(cards, 0, 3600, 1);
    }

    assertThat(ask(cards, 0, 3600, 1)).isGreaterThan(1800);
  }

  @Test
  void aUsefulBlockGetsTheRoomThatACrawlersUnreadEntriesHold() {
    ask(fixture.block("search"), 0, 2000, 1);

    ask(cards, 0, 2400, 2);

    assertThat(ask(cards, 0, 2400, 1)).isEqualTo(2400);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 10})
  void aCrawlerThatHasFilledTheRoomGivesItBack(int times) {
    Block search = fixture.block("search");
    ask(search, 0, 4000, times);

    for (int batch = 0; batch < 12; batch++) {
      ask(cards, 100 * batch, 100, 2);
      ask(search, 10_000 + 300 * batch, 300, times);
    }

    assertThat(ask(cards, 0, 1200, 1)).isEqualTo(1200);
  }

  @Test
  void aCrawlerLeavesTheOtherBlocksReadsAlone() {
    List<Block> useful = IntStream.range(0, 50).mapToObj(n -> fixture.block("useful" + n)).toList();
    Block search = fixture.block("search");

    for (int id = 0; id < 10_000; id++) {
      // Each read has a name of its own, and so makes a new path.
      String name = "filter" + id;
      for (int again = 0; again < 2; again++) {
        fixture.request(search, Map.of(name, 1), use -> use.show(use.variable(name)));
      }
      if (id % 200 == 0) {
        ask(useful.get(id / 200), 0, 1, 1);
      }
    }

    assertThat(useful).allMatch(block -> ask(block, 0, 1, 1) == 1);
  }

  @Test
  void aValueCacheWithEndlessKeysLeavesTheRoomToOthers() {
    var loads = new AtomicInteger();
    ValueCache<Object, String> values =
        fixture
            .cache
            .values("texts", Codec.text(), ofHours(1))
            .build(key -> loads.incrementAndGet() + TEXT);
    ask(cards, 0, 300, 1);

    IntStream.range(0, 10_000).forEach(values::get);

    assertThat(ask(cards, 0, 300, 1)).isEqualTo(300);
    assertThat(Stream.generate(() -> values.get("new")).limit(3).distinct()).hasSize(2);
    values.put("given", "text");
    assertThat(values.get("given")).isEqualTo("text");
  }

  @Test
  void aQuotaComesBackAsEntriesExpireAndGrowsWithReuse() {
    var quota = new SharedQuota();
    var entry =
        new Entry(
            "cards",
            Key.EMPTY,
            Key.EMPTY,
            List.of(),
            false,
            Map.of(),
            fixture.engine.stampOf(null),
            new Lifetime(1000, 1000, 1000));

    assertThat(quota.take(entry, 1, 0)).isTrue();
    assertThat(quota.take(entry, 1, 0)).isFalse();
    quota.extend(entry, entry.weight(), 0);
    assertThat(quota.take(entry, 1, 0)).isTrue();
    assertThat(quota.take(entry, 1, 999)).isFalse();
    assertThat(quota.take(entry, 1, 1100)).isTrue();
  }
}
