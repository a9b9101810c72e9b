package dev.dollhouse.scenarios.reads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.testservers.Redis;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;

/**
 * Runs the scenarios on two nodes. The second gets each request just after the first, so it has
 * never rendered the block, and must still hit.
 */
abstract class NewNodeSuite extends ReadsSuite {
  /**
   * The scenarios in which the second node cannot hit, because the entry is not stored or belongs
   * to one session or visitor.
   */
  private static final Set<String> STAY_ON_THEIR_NODE =
      Set.of(
          "aSessionCartCountsUp",
          "aPersonalCallRunsOnceInItsLifetimeForEachUser",
          "aCustomTagNarrowsOnlyTheBlockThatHoldsIt",
          "aBlockThatSetsAPropertyAlwaysDoesAndSaysSo",
          "aScriptletInAnIncludedPageOrTagFileNeverReachesAnotherUser",
          "anObjectThatTheNextItemReadsIsSetOnEveryVisit",
          "aLazyVariableIsCachedForEachVisitorAndEndsWithWhatTheRequestLoaded");

  private final List<Page> followed = new ArrayList<>();
  private final Redis redis = Redis.start();

  @Override
  final int nodes() {
    return 2;
  }

  @Override
  final String store() {
    return redis.url();
  }

  @BeforeEach
  final void follow() {
    followed.clear();
    twins().follow(followed);
  }

  @AfterEach
  final void theSecondNodeRenderedNothing(TestInfo test) {
    if (!STAY_ON_THEIR_NODE.contains(test.getTestMethod().orElseThrow().getName())) {
      assertThat(followed).allSatisfy(page -> assertThat(page.misses()).as("misses").isZero());
    }
  }

  @AfterAll
  final void stopRedis() {
    redis.close();
  }
}
