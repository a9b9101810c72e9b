package dev.dollhouse.internal.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** When a block steps aside. */
@Tag("slow")
class PayoffTest {
  private static final CacheFixture.Body BODY =
      use -> use.show(use.variable("title")) + use.show(use.variable("id"));

  private Instant now = Instant.parse("2030-01-01T00:00:00Z");
  private final CacheFixture fixture = new CacheFixture(FragmentCache.builder().clock(() -> now));
  private final Block block = fixture.block("card");
  private int id;

  @AfterEach
  void close() {
    fixture.close();
  }

  private void miss(int times) {
    for (int i = 0; i < times; i++) {
      fixture.request(block, Map.of("title", "Tea", "id", ++id), BODY);
    }
  }

  private void hit(int times) {
    for (int i = 0; i < times; i++) {
      fixture.request(block, Map.of("title", "Tea", "id", 1), BODY);
    }
  }

  @Test
  void eachRestIsTwiceAsLongAsTheLast() {
    miss(Payoff.REQUESTS);
    assertThat(block.payoff.isAside()).isFalse();
    miss(KeyDiagnosis.SAMPLES);

    for (int minutes : List.of(1, 2, 4, 8, 16, 16)) {
      now = now.plusSeconds(60L * minutes - 1);
      assertThat(block.payoff.isAside()).isTrue();
      now = now.plusSeconds(1);
      assertThat(block.payoff.isAside()).isFalse();
      miss(Payoff.FEW_REQUESTS + KeyDiagnosis.SAMPLES);
    }
  }

  @Test
  void aBlockThatHitsAfterItsRestStays() {
    miss(Payoff.REQUESTS + KeyDiagnosis.SAMPLES);
    now = now.plus(Payoff.FIRST_REST);
    hit(3);
    miss(Payoff.REQUESTS);

    assertThat(block.payoff.isAside()).isFalse();
  }

  @Test
  void earlierHitsCarryABlockThroughACrawl() {
    miss(1);
    hit(160);
    miss(3 * Payoff.REQUESTS + KeyDiagnosis.SAMPLES);

    assertThat(block.payoff.isAside()).isFalse();
  }

  @Test
  void onlyAnUnbrokenRunOfSlowHitsCounts() {
    block.stats.addRenderTime(1_000_000);
    IntConsumer slowHits =
        count ->
            IntStream.range(0, count).forEach(i -> block.payoff.hit(3_000_000, () -> "`list`"));

    slowHits.accept(Payoff.SLOW_HITS - 1);
    block.payoff.hit(1_500_000, () -> "`list`");
    slowHits.accept(Payoff.SLOW_HITS - 1);
    assertThat(block.payoff.isAside()).isFalse();
    slowHits.accept(1);
    assertThat(block.payoff.isAside()).isTrue();
  }

  @Test
  void aCheapBlockThatHitsNeverStepsAside() {
    block.stats.addRenderTime(100);
    IntStream.range(0, 10 * Payoff.SLOW_HITS).forEach(i -> block.payoff.hit(50_000, () -> "`id`"));

    assertThat(block.payoff.isAside()).isFalse();
  }

  @Test
  void inDevModeItIsAFindingBesideTheOthers() {
    try (var dev = new CacheFixture(FragmentCache.builder().mode("dev"))) {
      Block card = dev.block("card");
      for (int i = 0; i < Payoff.REQUESTS + KeyDiagnosis.SAMPLES; i++) {
        dev.request(card, Map.of("title", "Tea", "id", i), BODY);
      }

      assertThat(dev.cache.report().findings())
          .anyMatch(finding -> finding.id().equals("never-reused"))
          .filteredOn(finding -> finding.id().equals("not-worth-it"))
          .singleElement()
          .asString()
          .contains("steps aside", "changing is `id`.");
    }
  }
}
