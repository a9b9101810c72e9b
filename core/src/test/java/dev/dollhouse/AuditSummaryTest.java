package dev.dollhouse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.internal.store.Measure;
import dev.dollhouse.internal.store.Measure.Kind;
import dev.dollhouse.internal.store.ShardSample;
import dev.dollhouse.report.StoreAudit;
import dev.dollhouse.report.StoreAudit.Group;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AuditSummaryTest {
  private static List<String> shapes(Stream<String> keys) {
    List<Measure> sample = keys.map(key -> new Measure(Kind.FOREIGN, key, 10, false)).toList();
    return AuditSummary.of(List.of(new ShardSample(sample.size(), sample))).groups().stream()
        .map(Group::name)
        .toList();
  }

  private static Stream<String> tenOfEach(String... formats) {
    return Stream.of(formats).flatMap(format -> IntStream.range(0, 10).mapToObj(format::formatted));
  }

  @Test
  void aShapeKeepsTheLeadingWordsAndMasksIdsAndUrls() {
    assertThat(
            shapes(
                tenOfEach(
                    "views/footer/products/%d",
                    "views/footer/https://shop.example/%d",
                    "views/menu/9f2c%d/all",
                    "spring:session:sessions:%d",
                    "user:%d:cart",
                    "sess_a%d",
                    ":1:price:%d",
                    "%d,7,12")))
        .containsExactlyInAnyOrder(
            "views/footer/*",
            "views/menu/*",
            "spring:session:sessions:*",
            "user:*",
            "sess_*",
            ":1:price:*",
            "*");
  }

  @Test
  void noShapeIsAWholeKeyOrHoldsAWordThatFewKeysShare() {
    assertThat(
            shapes(
                Stream.of(
                    "secret",
                    "secret:",
                    "secret::",
                    "ann.lee@example.com",
                    "cart:ann:items",
                    "cart:bob:items",
                    "\u001b[2J:x",
                    "")))
        .containsExactlyInAnyOrder("*", "cart:*");
  }

  @Test
  void eachShardIsScaledUpByItsOwnSize() {
    StoreAudit audit =
        AuditSummary.of(
            List.of(
                new ShardSample(
                    100, Collections.nCopies(10, new Measure(Kind.BLOCK, "a", 1, true))),
                new ShardSample(0, List.of()),
                new ShardSample(
                    30,
                    List.of(
                        new Measure(Kind.GROUP, "b", 10, true),
                        new Measure(Kind.GROUP, "b", 10, false)))));

    assertThat(audit)
        .isEqualTo(
            new StoreAudit(
                130,
                12,
                List.of(
                    new Group("b", false, 30, 300, 0.75, 0.5),
                    new Group("a", true, 100, 100, 0.25, 1))));
  }

  @Test
  void otherGroupsAreBoundedAndCrowdOutNoBlock() {
    List<Measure> sample =
        Stream.concat(
                IntStream.range(0, 300).mapToObj(n -> new Measure(Kind.GROUP, "g" + n, 9, true)),
                Stream.of(new Measure(Kind.BLOCK, "card", 1, true)))
            .toList();

    List<Group> groups = AuditSummary.of(List.of(new ShardSample(301, sample))).groups();

    assertThat(groups).hasSize(52).extracting(Group::name).contains("card", "(smaller groups)");
    assertThat(groups.stream().mapToLong(Group::count).sum()).isEqualTo(301);
  }
}
