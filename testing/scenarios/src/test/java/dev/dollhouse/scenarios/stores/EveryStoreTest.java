package dev.dollhouse.scenarios.stores;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds on every store, given its URL. */
class EveryStoreTest extends OnStore {
  @ParameterizedTest
  @EnumSource
  void entriesAndEachKindOfPurgeCross(Store store) throws Exception {
    Pair pair = pair(store.create(this));
    pair.assertEntriesAndPurgesCross();
    List.of("tea/1", "jam/1").forEach(id -> pair.share(id, "old"));

    pair.a().cache().invalidateMatching("tea/*");
    pair.settle();
    pair.b().lacks("tea/1");
    pair.b().finds("jam/1", "old");

    pair.a().cache().clear();
    pair.settle();
    pair.b().lacks("jam/1");
    assertNoFaultWasLogged();
  }

  @ParameterizedTest
  @EnumSource
  void keysThatDifferOnlyInCaseDoNotCollide(Store store) throws Exception {
    Pair pair = pair(store.create(this));

    pair.a().publish("tea", "small");
    pair.a().publish("TEA", "large");

    pair.b().finds("tea", "small");
    pair.b().finds("TEA", "large");
  }

  @ParameterizedTest
  @EnumSource
  void twoReleasesShareTheirPurgesButNotTheirBlocks(Store store) throws Exception {
    String url = store.create(this);
    var pair =
        new Pair(
            node(builder -> builder.store(url).release("1")),
            node(builder -> builder.store(url).release("2")));
    pair.both().forEach(node -> node.publish("first", "Teaches the block its inputs"));
    pair.a().publish("tea", "release 1");
    pair.b().publish("tea", "release 2");
    pair.a().cache().engine().forgetNear();
    pair.a().finds("tea", "release 1");

    pair.b().cache().invalidate("tea");
    pair.settle();

    pair.both().forEach(node -> node.lacks("tea"));
  }

  @ParameterizedTest
  @EnumSource
  void closingSendsWhatIsQueuedAndEndsTheThreads(Store store) throws Exception {
    String url = store.create(this);
    Node first = node(builder -> builder.store(url));
    first.publish("jam", "old");
    first.cache().invalidate("jam");
    first.note("tea", "kept").wasMiss();
    assertThat(storeThreads()).isNotEmpty();

    first.close();

    assertThat(storeThreads()).noneMatch(name -> name.startsWith("dollhouse-"));
    Node second = node(builder -> builder.store(url));
    second.publish("first", "Teaches the block its inputs");
    second.finds("tea", "kept");
    second.lacks("jam");
  }

  @ParameterizedTest
  @EnumSource
  void aRepeatedPurgeDropsWhatAnotherNodeReadFromALaggingReplica(Store store) throws Exception {
    String url = store.create(this);
    assertPurgeRepeats(pair(builder -> builder.store(url).purgeAgainAfter(Duration.ofSeconds(5))));
  }

  @Test
  void aPurgeIsRepeatedInMemoryToo() throws Exception {
    Node node = node(builder -> builder.set("dollhouse.purge-again-after", "5s"));
    assertPurgeRepeats(new Pair(node, node));
  }

  private static void assertPurgeRepeats(Pair pair) {
    var clock = pair.a().site().clock();
    pair.a().cache().invalidate("tea");
    pair.settle();
    pair.b().publish("tea", "from the replica");

    clock.advance(Duration.ofSeconds(4));
    pair.settle();
    pair.b().finds("tea", "from the replica");

    clock.advance(Duration.ofSeconds(1));
    pair.settle();
    pair.b().publish("tea", "caught up");

    clock.advance(Duration.ofMinutes(1));
    pair.settle();
    pair.b().finds("tea", "caught up");
  }
}
