package dev.dollhouse.scenarios.findings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.dollhouse.report.BlockReport;
import dev.dollhouse.report.RequestReport;
import dev.dollhouse.report.StoreAudit;
import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code cache.report()} holds beside findings, and what becomes of a finding. */
interface ReportScenarios extends InDevMode {
  private RequestReport.Node outermost() {
    return cache().report().requests().get(0).blocks().get(0);
  }

  @Test
  default void theTreeOfARequestGivesTheReasonForEachMiss() {
    String view = blockPage("name=\"list\" tags=\"catalog\"", cards("", "[[${p.name}]]"));
    guest().get(view, Map.of("items", List.of(Shelves.product(41), Shelves.product(42))));
    assertThat(outermost().reason()).isEqualTo("first render");

    guest().get(view, Map.of("items", List.of(Shelves.product(41), new Product(42, 2, "New"))));
    assertThat(cache().report().requests().get(0).url()).endsWith("/pages/" + view);
    assertThat(outermost().block()).isEqualTo("list");
    assertThat(outermost().model()).isEmpty();
    assertThat(outermost().reason()).isEqualTo("`p` (product/42) changed from version 1 to 2");
    assertThat(outermost().children())
        .extracting("block", "model", "hit", "reason")
        .containsExactly(
            tuple("card", "product/41", true, ""),
            tuple("card", "product/42", false, "`p` (product/42) changed from version 1 to 2"));

    cache().invalidate("catalog");
    guest().get(view);
    assertThat(outermost().reason()).isEqualTo("purged by tag catalog");

    cache().invalidateMatching("cata*");
    guest().get(view);
    assertThat(outermost().reason()).isEqualTo("purged by pattern cata*");

    clock().advance(Duration.ofHours(2));
    guest().get(view);
    assertThat(outermost().reason()).isEqualTo("expired");

    guest().get(view);
    assertThat(outermost().hit()).isTrue();
  }

  @Test
  default void theFiguresOfABlock() {
    browse(
        blockPage("name=\"offer\"", "[[${p.name}]]"),
        n -> "",
        n -> Map.of("p", Shelves.product(n % 3)));

    BlockReport block = cache().report().blocks().get(0);
    assertThat(block)
        .extracting("name", "hits", "misses", "hitRatio", "keys", "ttlMillis")
        .containsExactly("offer", 9L, 3L, 0.75, 3L, 3_600_000L);
    assertThat(block.parts())
        .contains(
            new BlockReport.Part("p", 3, false, List.of("product/1", "product/2", "product/0")));
    assertThat(block.growth())
        .startsWith(new BlockReport.Point(0, 0), new BlockReport.Point(1, 1))
        .endsWith(new BlockReport.Point(12, 3));
    assertThat(block.bytes()).isPositive().isEqualTo(block.projectedBytes());

    clock().advance(Duration.ofHours(2));
    assertThat(cache().report().blocks().get(0).bytes()).isZero();
  }

  @Test
  default void aCardForEachOf504ProductsIsNotProjectedToGrowButAnEndlessKeyIs() {
    String view =
        page(block("name=\"footer\" vary=\"url\"", "Footer") + "\n" + cards("", "[[${p.name}]]"));

    crawl(
        42,
        view,
        n -> "?page=" + n,
        n ->
            Map.of(
                "items", IntStream.range(12 * n, 12 * n + 12).mapToObj(Shelves::product).toList()));

    assertThat(cache().report().blocks())
        .extracting(
            BlockReport::name, BlockReport::keys, block -> block.projectedBytes() > block.bytes())
        .containsExactly(tuple("footer", 42L, true), tuple("card", 504L, false));
    Findings.assertFound(cache(), "unbounded-key", "same-content");
  }

  @Test
  default void aBlocksMemoryAgreesWithTheAuditAfterPurgesAndDeletes() {
    String view = blockPage("name=\"shelf\"", "[[${p.name}]]");
    LongSupplier reported = () -> cache().report().blocks().get(0).bytes();
    LongSupplier audited =
        () ->
            cache().audit().groups().stream()
                .filter(group -> group.name().equals("shelf"))
                .mapToLong(StoreAudit.Group::bytes)
                .sum();
    browse(view, n -> "/" + n, n -> Map.of("p", Shelves.product(n)));
    assertThat(reported.getAsLong()).isPositive().isEqualTo(audited.getAsLong());

    cache().invalidate("product/3");
    assertThat(reported.getAsLong()).isEqualTo(audited.getAsLong());

    cache().deleteEntries("shelf");
    assertThat(reported.getAsLong()).isZero();

    guest().get(view + "/1", Map.of("p", Shelves.product(1)));
    assertThat(reported.getAsLong()).isPositive().isEqualTo(audited.getAsLong());
  }

  @ParameterizedTest
  @ValueSource(strings = {"admin", "products", "duct", "first"})
  default void aUserOrCookieThatSpellsAWordOfTheApplicationHidesNothing(String word) {
    String view =
        page("by-" + word + "/admin/products", block("vary=\"path\"", "[[${admin}]] [[${title}]]"))
            + "/13";
    Visitor visitor = user(word).cookie("view", word);

    visitor.get(view, Map.of("admin", true, "title", "Administration"));
    assertThat(outermost().reason()).isEqualTo("first render");
    visitor.get(view, Map.of("admin", false, "title", "Production"));

    assertThat(cache().report().requests().get(0).url()).endsWith("/admin/products/13");
    assertThat(outermost().reason())
        .contains("`admin` changed from true to false", "“Administration” to “Production”");
    assertThat(cache().report().blocks().get(0).parts())
        .flatExtracting(BlockReport.Part::examples)
        .anyMatch(example -> example.endsWith("/admin/products/13"));
    Warnings.take();
  }

  @Test
  default void aUserWhoIsNamedLikeATypeHidesNoTag() {
    user("product").get(blockPage("", "[[${p.name}]]"), Map.of("p", new Product(13, 1, "Tea")));

    assertThat(outermost().model()).isEqualTo("product/13");
  }

  @ParameterizedTest
  @CsvSource({
    "admin, admin/users/admin, /admin/users/…",
    "ann, @ann/planning, /@…/planning",
    "ann@example.org, verify/ann@example.org, /verify/…"
  })
  default void aPathThatIsAboutTheUserHidesTheName(String name, String path, String shown) {
    user(name).get(page(path, block("", "Hello"))).succeeded();

    assertThat(cache().report().requests().get(0).url()).endsWith(shown);
  }

  @Test
  default void eachPartOfAKeyHasItsAuthorsName() {
    Product tea = Shelves.product(1);

    guest()
        .get(
            blockPage(key("shown", "viewed", "shown.name"), "Tea"),
            Map.of("shown", tea, "viewed", tea))
        .succeeded();
    guest().get(blockPage(key("p.name"), "Tea"), Map.of("p", tea)).succeeded();

    assertThat(cache().report().blocks())
        .flatExtracting(BlockReport::parts)
        .extracting(BlockReport.Part::name)
        .contains("shown", "viewed", "key (p)");
  }

  @Test
  default void aFixedTemplateLosesItsFindingEvenIfTheBlockMoves() throws IOException {
    String view = blockPage("name=\"footer\" vary=\"url\"", "Footer");
    guest().get(view);
    assertOnly("unbounded-key", "`url`");

    site()
        .edit(
            view,
            block("name=\"footer\" vary=\"url\"", "Footer"),
            "\n" + block("name=\"footer\"", "Footer"));
    browse(view, n -> "/" + n, n -> Map.of());

    assertQuiet();
    assertThat(cache().report().blocks()).hasSize(1);
  }

  @Test
  default void twoBlocksOnOneLineEachKeepTheirFinding() {
    guest()
        .get(page(block("vary=\"url\"", "left") + block("vary=\"url\"", "right")))
        .shows("leftright");

    Findings.assertFound(cache(), "unbounded-key", "unbounded-key");
  }

  @Test
  default void theReportNamesNoVisitor() {
    String view =
        blockPage(
            "vary=\"user,session,cookie:cart,session:mail\" " + key("name", "copied", "sid"),
            "Hello");
    Visitor ann = user("annabel").cookie("cart", "cart-secret").session("mail", "a@example.org");

    ann.get(view, Map.of("name", "Dear annabel", "copied", "cart-secret", "sid", ann.sessionId()));
    ann.cookie("cart", "other-secret").get(view, Map.of("copied", "other-secret"));

    assertThat(cache().report().blocks().get(0).parts())
        .extracting(BlockReport.Part::name)
        .contains("user", "cookie:cart", "name", "copied");
    assertThat(cache().report().toString() + Warnings.take())
        .doesNotContain("annabel", "-secret", "example.org", ann.sessionId());
  }
}
