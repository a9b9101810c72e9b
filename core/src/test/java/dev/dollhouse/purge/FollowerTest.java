package dev.dollhouse.purge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FollowerTest {
  private final PurgeLog log = new PurgeLog();
  private final Follower node = new Follower(log);

  private Stamp stamp(String... tags) {
    return new Stamp(node.position(), List.of(tags));
  }

  @Test
  void aPurgeDropsOnlyMatchingEntriesBegunBeforeIt() {
    Stamp tagged = stamp("card", "product/1");
    Stamp other = stamp("card", "product/2");
    node.purge(List.of(Purge.tag(" Product/1 ")));
    assertThat(node.holds(tagged)).isFalse();
    assertThat(node.holds(other)).isTrue();
    assertThat(node.holds(stamp("product/1"))).isTrue();
    node.purge(List.of(Purge.ALL));
    assertThat(node.holds(other)).isFalse();
  }

  @Test
  void anEntryOfAnotherLogIsNeverValid() {
    assertThat(new Follower(new PurgeLog()).holds(stamp("a"))).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "product/*,product/1,true",
    "product/?,product/12,false",
    "*,a,true",
    "*/1,review/1,true",
    "a*b*c,abxbc,true",
    "a*b,abc,false",
    "a.b,axb,false",
    "[a],[a],true",
    "?,😀,true",
    "PRODUCT*,product,true"
  })
  void patternsMatchWholeTags(String glob, String tag, boolean matches) {
    Stamp stamp = stamp(tag);
    node.purge(List.of(Purge.pattern(glob)));
    assertThat(node.holds(stamp)).isEqualTo(!matches);
  }

  @Test
  void aBulkImportFoldsIntoItsOwnType() {
    Stamp first = stamp("product/0");
    Stamp review = stamp("review/0", "menu");
    node.purge(
        IntStream.range(0, PurgeLog.MAX_TAGS + 10)
            .mapToObj(i -> Purge.tag("product/" + i))
            .toList());
    assertThat(node.holds(first)).isFalse();
    assertThat(node.holds(review)).isTrue();
    assertThat(log.since(Position.NONE).purges()).hasSize(PurgeLog.MAX_TAGS + 1);
  }

  @Test
  void tooManyPatternsFoldIntoAClear() {
    Stamp first = stamp("p0");
    node.purge(
        IntStream.range(0, PurgeLog.MAX_OTHERS + 1).mapToObj(i -> Purge.pattern("p" + i)).toList());
    assertThat(node.holds(first)).isFalse();
    assertThat(node.holds(stamp("p0"))).isTrue();
  }
}
