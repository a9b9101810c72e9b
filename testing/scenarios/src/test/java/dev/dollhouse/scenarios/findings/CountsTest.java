package dev.dollhouse.scenarios.findings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.dollhouse.CacheKeyed;
import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.report.BlockReport;
import dev.dollhouse.report.Finding;
import dev.dollhouse.scenarios.site.FakeClock;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.testservers.Await;
import dev.dollhouse.thymeleaf.CacheDialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.Context;
import org.thymeleaf.exceptions.TemplateProcessingException;
import org.thymeleaf.templateresolver.FileTemplateResolver;

/** What the report counts in any mode, and what it finds in prod. */
class CountsTest {
  private final FakeClock clock = new FakeClock();
  private final TemplateEngine templates = new TemplateEngine();
  private FragmentCache cache;

  @TempDir Path folder;

  /** A model whose name fails if it is empty. */
  public record Tea(int id, String text) implements CacheKeyed {
    @Override
    public Object cacheId() {
      return id;
    }

    @Override
    public Object cacheVersion() {
      return text;
    }

    public String name() {
      return text.substring(0, 1) + text.substring(1);
    }
  }

  private void start(String mode, long maxMemory) throws IOException {
    start(FragmentCache.builder().mode(mode).maxMemory(maxMemory));
  }

  private void start(FragmentCache.Builder builder) throws IOException {
    cache = builder.clock(clock).release("1").build();
    var files = new FileTemplateResolver();
    files.setPrefix(folder + "/");
    files.setSuffix(".html");
    templates.setTemplateResolver(files);
    templates.addDialect(new CacheDialect(cache));
    write("part", "<i>Tea</i>");
    write(
        "card",
        "<p cache:name='card' cache:ttl='1h' cache:tags='${tag}'>[[${tea.name()}]]<b th:replace='~{part}'></b></p>");
  }

  private void write(String template, String text) throws IOException {
    Files.writeString(folder.resolve(template + ".html"), text);
    templates.clearTemplateCache();
  }

  private void show(int id, String name) {
    show(id, name, "teas");
  }

  private void show(int id, String name, String tag) {
    var context = new Context(Locale.ROOT, Map.of("tea", new Tea(id, name), "tag", tag));
    assertThat(templates.process("card", context)).startsWith("<p>" + name);
  }

  private BlockReport card() {
    return Iterables.getOnlyElement(cache.report().blocks());
  }

  private Map<String, Long> reasons() {
    return Maps.filterValues(card().missReasons(), count -> count > 0);
  }

  @AfterEach
  void close() {
    cache.close();
    Warnings.take();
  }

  @ParameterizedTest
  @ValueSource(strings = {"prod", "dev"})
  void eachMissHasOneReason(String mode) throws IOException {
    start(mode, 8 << 20);
    Map<String, Long> expected = new HashMap<>();
    BiConsumer<String, Runnable> missesFor =
        (reason, request) -> {
          request.run();
          expected.merge(reason, 1L, Long::sum);
          assertThat(reasons()).isEqualTo(expected);
        };

    missesFor.accept("new-key", () -> show(1, "Sencha"));
    show(1, "Sencha");
    missesFor.accept("new-key", () -> show(2, "Assam"));
    missesFor.accept("model-changed", () -> show(1, "Matcha"));
    cache.invalidate("teas");
    missesFor.accept("purged", () -> show(1, "Matcha"));
    write("part", "<i>Green tea</i>");
    missesFor.accept("template-changed", () -> show(1, "Matcha"));
    clock.advance(Duration.ofHours(2));
    missesFor.accept("expired", () -> show(1, "Matcha"));
    cache.deleteEntries("card");
    missesFor.accept("evicted", () -> show(1, "Matcha"));
    missesFor.accept("not-storable", () -> show(3, "Oolong", "t".repeat(1001)));
    missesFor.accept(
        "failed",
        () ->
            assertThatThrownBy(() -> show(4, "")).isInstanceOf(TemplateProcessingException.class));

    assertThat(card().hits()).isOne();
    assertThat(card().misses()).isEqualTo(9);
    assertThat(card().keys()).isEqualTo(2);
  }

  @Test
  void aNodeThatCannotReachItsStoreSaysSo() throws IOException {
    start(FragmentCache.builder().store("jdbc:h2:mem:absent;IFEXISTS=TRUE"));

    Await.until(
        "the entry is no longer trusted",
        () -> {
          show(1, "Sencha");
          return card().misses() > 1;
        });
    assertThat(reasons()).containsOnlyKeys("new-key", "store-down");
  }

  @Test
  void aHealthyBlockHasFiguresAndNoFinding() throws IOException {
    start("prod", 8 << 20);
    IntStream.range(0, 6000).forEach(i -> show(i % 300, "Sencha"));

    BlockReport card = card();
    assertThat(card.place()).isEqualTo("card.html:1");
    assertThat(card.hitRatio()).isEqualTo(0.95);
    assertThat(card.millisSaved()).isPositive();
    assertThat(card.ttlMillis()).isEqualTo(3_600_000);
    assertThat(card.bytes()).isEqualTo(cache.audit().groups().get(0).bytes());
    assertThat(card.growth())
        .hasSizeBetween(32, 65)
        .contains(new BlockReport.Point(1, 1), new BlockReport.Point(6000, 300));
    assertThat(cache.report().findings()).isEmpty();
    assertThatThrownBy(() -> cache.report().assertNoFindings())
        .hasMessageContaining("not in dev mode");

    clock.advance(Duration.ofHours(2));
    assertThat(card().bytes()).isZero();
  }

  @Test
  void aFirstWalkThroughTheCatalogIsNotProjectedToGoOn() throws IOException {
    start("prod", 8 << 20);
    IntStream.range(0, 504).forEach(i -> show(i, "Sencha"));

    assertThat(card().projectedBytes()).isPositive().isEqualTo(card().bytes());
  }

  @Test
  void endlessKeysAreFoundAndThenTheBlockStepsAside() throws IOException {
    start("prod", 2 << 20);
    IntStream.range(0, 6000).forEach(i -> show(i, "Sencha"));

    assertThat(reasons()).containsOnlyKeys("new-key", "not-admitted", "stepped-aside");
    assertThat(card().misses()).isEqualTo(6000);
    assertThat(card().projectedBytes()).isGreaterThan(100 * card().bytes());
    assertThat(cache.report().findings())
        .allMatch(finding -> finding.block().equals("card"))
        .extracting(Finding::id)
        .containsExactly("unbounded-key", "not-worth-it");
  }

  @Test
  void aKeyThatIsNeverHitIsFound() throws IOException {
    start("prod", 8 << 20);
    IntStream.rangeClosed(0, 1000).forEach(views -> show(1, "Seen " + views + " times"));

    assertThat(reasons()).containsOnly(entry("new-key", 1L), entry("model-changed", 1000L));
    assertThat(cache.report().findings()).extracting(Finding::id).containsExactly("never-reused");
  }

  @Test
  void loggedWarningsAreFindings() throws IOException {
    start("prod", 8 << 20);
    show(1, "Oolong", "t".repeat(1001));
    cache.values("rates", Codec.text(), Duration.ofHours(1)).build(key -> "1.1").get(new Object());

    assertThat(cache.report().findings())
        .map(Finding::toString)
        .satisfiesExactly(
            line -> assertThat(line).startsWith("[opaque-value] card.html:1: It is not cached"),
            line ->
                assertThat(line).startsWith("[warning] dollhouse: A value of rates is not cached"));
  }
}
