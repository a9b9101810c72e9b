package dev.dollhouse.internal.cdn;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.ImmutableIntArray;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.spi.Cdn;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CdnSenderTest {
  private final Fleet fleet = new Fleet();
  private final List<Call> calls = new ArrayList<>();
  private final Deque<IOException> failures = new ArrayDeque<>();
  private Fleet.Node a;
  private Fleet.Node b;
  private List<String> page;
  private long start;

  private record Call(String node, long millis, List<String> tags) {}

  private Fleet.Node start(String name, String release) {
    return start(name, release, "common");
  }

  private Fleet.Node start(String name, String release, String cdns) {
    return fleet.start(
        release,
        cdns,
        tags -> {
          calls.add(new Call(name, fleet.millis() - start, tags));
          if (!failures.isEmpty()) {
            throw failures.remove();
          }
        });
  }

  @BeforeEach
  void startTwoNodes() {
    a = start("a", "1");
    b = start("b", "1");
    fleet.runSeconds(5);
    assertPurgedAll("a");
    page = b.share("page", "product/1");
  }

  private void forgetCalls() {
    calls.clear();
    start = fleet.millis();
  }

  private void assertPurgedAll(String node) {
    assertThat(calls).extracting(Call::node).containsExactly(node, node);
    assertThat(calls).allMatch(call -> call.tags.equals(List.of(fleet.all())));
    forgetCalls();
  }

  private void assertPurgedPage(String... nodes) {
    assertThat(calls).extracting(Call::node).containsExactly(nodes);
    assertThat(calls).allSatisfy(call -> assertThat(page).containsAll(call.tags));
    assertThat(calls).noneMatch(call -> call.tags.contains(fleet.all()));
  }

  @Test
  void oneNodeSendsAPurgeOnceAllHaveItAndThenOnceMore() {
    b.purge("product/1");
    fleet.runSeconds(60);

    assertPurgedPage("a", "a");
    assertThat(calls).extracting(Call::millis).containsExactly(1100L, 3100L);
    assertThat(a.sender.lagNanos()).isZero();
  }

  @Test
  void aPurgeThatNoPageCouldMatchIsNotSent() {
    b.purge("order/1");
    fleet.runSeconds(10);

    assertThat(calls).isEmpty();
  }

  @Test
  void aPurgeThatIsMadeAgainAndAgainIsNotHeldUp() {
    for (int i = 0; i < 100; i++) {
      b.purge("product/1");
      fleet.run(Duration.ofMillis(50));
    }

    assertThat(calls.get(0).millis).isEqualTo(1100);
    assertThat(calls).hasSizeBetween(10, 20);
  }

  @Test
  void manyPurgesGoInBatches() {
    IntStream.range(0, 250).forEach(id -> b.purge("product/" + id));
    fleet.runSeconds(2);

    assertThat(calls).extracting(call -> call.tags.size()).containsExactly(100, 100, 50);
  }

  @Test
  void anImportIsWidenedToItsType() {
    List<String> other = b.share("page", "brand/1");
    IntStream.range(2, 30_000).forEach(id -> b.purge("product/" + id));
    fleet.runSeconds(2);

    assertPurgedPage("a");
    assertThat(calls.get(0).tags).doesNotContainAnyElementsOf(other);
  }

  @Test
  void retriesBackOffAndTheLagGrows() {
    Stream.generate(() -> new IOException("down")).limit(8).forEach(failures::add);
    b.purge("product/1");
    fleet.runSeconds(61);

    assertThat(Duration.ofNanos(a.sender.lagNanos())).hasMillis(59_900);
    assertThat(b.sender.lagNanos()).isZero();

    fleet.runSeconds(100);

    assertThat(calls)
        .extracting(call -> call.millis - 1100)
        .containsExactly(
            0L, 500L, 1500L, 3500L, 7500L, 15_500L, 31_500L, 61_500L, 91_500L, 93_500L);
    assertThat(a.sender.failures()).isEqualTo(8);
    assertThat(a.sender.lagNanos()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"PT90S, 90000", "PT0S, 500", "PT-5S, 500", "P999999D, 3600000"})
  void retryAfterIsObeyedByLaterPurgesToo(Duration delay, long pause) {
    failures.add(new Cdn.RetryLater("busy", delay));
    b.purge("product/1");
    fleet.run(Duration.ofMillis(200));
    b.purge("product/2");
    fleet.run(Duration.ofMillis(pause + 1500));

    assertThat(calls.get(1).millis - calls.get(0).millis).isEqualTo(pause);
    assertThat(calls.get(1).tags).hasSize(2);
  }

  @Test
  void anotherNodeSendsWhatADeadOneHadNot() {
    b.purge("product/1");
    fleet.runSeconds(2);
    a.die();
    fleet.runSeconds(10);

    assertPurgedPage("a", "b", "b");
  }

  @Test
  void anotherNodeTakesOverAtOnceFromOneThatStops() {
    a.stop();
    b.purge("product/1");
    fleet.runSeconds(2);

    assertPurgedPage("b");
  }

  @Test
  void aRestartSendsWhatWasLeftAndNothingElse() {
    a.purge("product/1");
    fleet.run(Duration.ofMillis(100));
    a.stop();
    b.stop();
    start("c", "1");
    fleet.runSeconds(10);

    assertPurgedPage("c", "c");
  }

  @Test
  void purgesWaitForAStoreThatIsDown() {
    fleet.setStoreDown(true);
    b.purge("product/1");
    fleet.runSeconds(20);

    assertThat(calls).isEmpty();
    assertThat(b.coordinator.hasPublished(ImmutableIntArray.of())).isFalse();

    fleet.setStoreDown(false);
    fleet.runSeconds(10);

    assertPurgedPage("a", "a");
  }

  @Test
  void aLostLogPurgesEverything() {
    fleet.loseLog();
    fleet.runSeconds(10);

    assertPurgedAll("a");
  }

  @Test
  void aLostRecordPurgesEverythingAndGetsItsTopicsBack() {
    fleet.loseRecord();
    fleet.runSeconds(10);
    assertPurgedAll("a");

    b.purge("product/1");
    fleet.runSeconds(10);

    assertPurgedPage("a", "a");
  }

  @Test
  void aNewReleasePurgesEverythingAndOutdatesTheOld() {
    Fleet.Node c = start("c", "2");
    Fleet.Node d = start("d", "2");
    fleet.runSeconds(60);

    assertPurgedAll("c");
    assertThat(List.of(a, b, c, d))
        .map(node -> node.coordinator.isOutdated())
        .containsExactly(true, true, false, false);

    c.die();
    fleet.runSeconds(60);

    assertThat(calls).isEmpty();
    assertThat(d.coordinator.isOutdated()).isFalse();

    d.stop();
    fleet.runSeconds(60);

    assertPurgedAll("a");
    assertThat(b.coordinator.isOutdated()).isFalse();
  }

  @Test
  void aNodeWithoutPagesOutdatesNobodyButSendsIfItIsTheLast() {
    start("job", "");
    fleet.runSeconds(60);

    assertThat(calls).isEmpty();
    assertThat(a.coordinator.isOutdated()).isFalse();

    a.stop();
    b.stop();
    fleet.runSeconds(10);

    assertPurgedAll("job");
  }

  @Test
  void aNodeWithACdnOfItsOwnSendsToThat() {
    start("c", "1", "its own");
    fleet.runSeconds(10);
    assertPurgedAll("c");

    b.purge("product/1");
    fleet.runSeconds(10);
    assertPurgedPage("c", "a", "c", "a");
    forgetCalls();

    a.stop();
    b.stop();
    start("d", "2");
    fleet.runSeconds(10);

    assertThat(calls).extracting(Call::node).containsExactlyInAnyOrder("c", "c", "d", "d");
    assertThat(calls).allMatch(call -> call.tags.equals(List.of(fleet.all())));
  }

  @Test
  void aDamagedRecordReadsAsNone() {
    var topics = new BitSet();
    topics.set(16_383);
    var record = new CdnRecord("a", 1, "r", "c", topics, Map.of("cdn", new Position(3, 4)));
    byte[] bytes = record.encode();

    assertThat(CdnRecord.decode(bytes)).isEqualTo(record);
    for (int length = 0; length < bytes.length; length++) {
      assertThat(CdnRecord.decode(Arrays.copyOf(bytes, length))).isEqualTo(CdnRecord.NONE);
    }
  }
}
