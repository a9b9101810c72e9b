package dev.dollhouse.internal.cdn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.PurgeLog;
import dev.dollhouse.internal.purge.PurgeLogReplica;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.internal.purge.Tags;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CdnTagsTest {
  private final CdnTags tags = new CdnTags("shop");

  private boolean drops(Purge purge, int maxOfPage, String... ofPage) {
    PageTags page = tags.ofPage(List.of(ofPage), maxOfPage);
    return !Collections.disjoint(
        page.tags(), tags.ofPurges(List.of(purge), page.topics()::contains, 100));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TAG     | product/1                 | product/1                   | true
          TAG     | product/2                 | product/1                   | false
          TAG     | catalog                   | catalog                     | true
          TAG     | sale                      | catalog                     | false
          TAG     | sql:post/-id=5,title      | sql:post/-id=5,title,body   | true
          TAG     | sql:post/-id=5,views      | sql:post/-id=5,title,body   | false
          TAG     | sql:post/-id=6,title      | sql:post/-id=5,title,body   | false
          TAG     | sql:post/-id=5            | sql:post/-id=5,title,body   | true
          TAG     | sql:post/-id=5,views      | sql:post/-id=5              | true
          TYPE    | product/                  | product/1                   | true
          TYPE    | review/                   | product/1                   | false
          PATTERN | page:/products/*          | page:/products/1            | true
          PATTERN | page:/products/*          | page:/news/1                | false
          PATTERN | page:/products/1          | page:/products/2            | false
          PATTERN | promo-*                   | promo-june                  | true
          ALL     | ''                        | catalog                     | true
          """)
  void aPurgeDropsWhatItMatches(Purge.Kind kind, String text, String tag, boolean expected) {
    assertThat(drops(new Purge(kind, text), 100, "page", tag)).isEqualTo(expected);
  }

  @Test
  void onlyTheLargestTypeFolds() {
    String[] page =
        Stream.concat(
                IntStream.range(0, 5000).mapToObj(id -> "product/" + id),
                Stream.of("brand/1", "catalog"))
            .toArray(String[]::new);

    assertThat(drops(Purge.tag("product/4999"), 300, page)).isTrue();
    assertThat(drops(Purge.tag("product/5000"), 300, page)).isTrue();
    assertThat(drops(Purge.tag("brand/1"), 300, page)).isTrue();
    assertThat(drops(Purge.tag("brand/2"), 300, page)).isFalse();
  }

  @Test
  void foldedRowsKeepTheirColumns() {
    String[] page =
        IntStream.range(0, 500)
            .mapToObj(id -> "sql:post/-id=" + id + ",title")
            .toArray(String[]::new);

    assertThat(drops(Purge.tag("sql:post/-id=7,title"), 300, page)).isTrue();
    assertThat(drops(Purge.tag("sql:post/-id=7,views"), 300, page)).isFalse();
  }

  @Test
  void whatNoPageHasCarriedIsLeftOut() {
    PageTags page = tags.ofPage(List.of("page", "product/1", "sql:post/,title"), 100);
    List<Purge> others =
        List.of(
            Purge.tag("order/1"),
            Purge.tag("auditlog"),
            Purge.tag("sql:post/,views"),
            new Purge(Purge.Kind.TYPE, "sql:session/"));

    assertThat(tags.ofPurges(others, page.topics()::contains, 100)).isEmpty();
    assertThat(tags.ofPurges(List.of(Purge.tag("product/2")), page.topics()::contains, 100))
        .hasSize(1);
  }

  @Test
  void namespacesShareNoTag() {
    assertThat(new CdnTags("blog").ofPage(List.of("page", "product/1"), 100).tags())
        .doesNotContainAnyElementsOf(tags.ofPage(List.of("page", "product/1"), 100).tags())
        .allMatch(tag -> tag.matches("[a-z2-7]{8}"));
  }

  @Test
  void withinAnyLimitsTheCdnDropsAllThatTheLogDoes() {
    var random = new Random(17);
    int matches = 0;
    for (int round = 0; round < 20_000; round++) {
      List<String> ofPage =
          Stream.generate(() -> tag(random)).limit(1 + random.nextInt(12)).toList();
      List<Purge> purges =
          Stream.generate(() -> purge(random)).limit(1 + random.nextInt(4)).toList();
      int maxOfPage = 2 + random.nextInt(40);
      int maxOfPurge = 1 + random.nextInt(12);

      PageTags page = tags.ofPage(ofPage, maxOfPage);
      List<String> sent = tags.ofPurges(purges, page.topics()::contains, maxOfPurge);

      assertThat(page.tags()).hasSizeLessThanOrEqualTo(maxOfPage);
      assertThat(sent).hasSizeLessThanOrEqualTo(maxOfPurge);
      if (logDrops(ofPage, purges)) {
        matches++;
        assertThat(sent).as("%s on %s", purges, ofPage).containsAnyElementsOf(page.tags());
      }
    }
    assertThat(matches).isBetween(4000, 16_000);
  }

  private static boolean logDrops(List<String> ofPage, List<Purge> purges) {
    var replica = new PurgeLogReplica(new PurgeLog(), null);
    replica.poll();
    var stamp = new Stamp(replica.position(), ofPage, 0);
    replica.purge(purges);
    replica.poll();
    return !replica.holds(stamp);
  }

  private static String tag(Random random) {
    return oneOf(random, "", "a/", "b/", "c/", "a/x/", "a/x/y/", "a/x/y/z/")
        + oneOf(random, "1", "2", "3", "w", "é")
        + oneOf(random, "", "", ",p", ",q", ",p,r");
  }

  private static Purge purge(Random random) {
    String tag = tag(random);
    int cut = random.nextInt(tag.length());
    return switch (random.nextInt(12)) {
      case 0 -> new Purge(Purge.Kind.TYPE, Tags.typeOf(tag));
      case 1 -> Purge.pattern(tag);
      case 2 -> Purge.pattern(tag.substring(0, cut) + "*");
      case 3 -> Purge.pattern(tag.substring(0, cut) + "?" + tag.substring(cut + 1));
      default -> Purge.tag(tag);
    };
  }

  private static String oneOf(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
