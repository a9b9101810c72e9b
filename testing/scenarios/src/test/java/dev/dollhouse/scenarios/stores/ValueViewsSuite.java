package dev.dollhouse.scenarios.stores;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import dev.dollhouse.scenarios.models.Report;
import dev.dollhouse.scenarios.site.Page;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Blocks and guest pages that use a value, in any view technology. */
abstract class ValueViewsSuite extends OnCaches {
  private static final String BLOCK = "stores/value";

  /** A guest page around the same block. */
  private static final String PAGE = "stores/value-page";

  private final AtomicInteger controllerRuns = new AtomicInteger();
  private final AtomicInteger renders = new AtomicInteger();
  private Node node;
  private ValueCache<Object, String> stock;

  @OnEachStore
  void whatUsedAValueFollowsItsChangesAndEndsWithIt(String store) throws Exception {
    node = node(builder -> on(store, builder).set("dollhouse.pages", "/pages/" + PAGE + " 1d"));
    node.settle();
    stock = stock(node.cache()).staleOnError(ofDays(1)).build(source);
    stock.get("tea");
    clock.advance(TTL.minusMinutes(1));
    renderThenHit("old");

    stock.refresh("tea");
    hit("old");

    clock.advance(ofMinutes(1));
    renderThenHit("old");

    source.answers("refreshed");
    stock.refresh("tea");
    renderThenHit("refreshed");

    put(stock, "tea", "given");
    renderThenHit("given");

    source.answers("new");
    stock.invalidate("tea");
    renderThenHit("new");

    clock.advance(TTL);
    source.fails(new IllegalStateException("The API is down"));
    renderThenHit("new");

    clock.advance(ofMinutes(5));
    source.answers("mended");
    visit(BLOCK).shows("mended");
    visit(PAGE).shows("mended");
  }

  @Test
  void aBackgroundRefreshPurgesThePagesOfOtherNodesOnlyForOtherBytes() throws Exception {
    node = node(builder -> on("redis", builder).set("dollhouse.pages", "/pages/" + PAGE + " 1d"));
    node.settle();
    FragmentCache other = cache("redis");
    ValueCache<Object, String> elsewhere =
        stock(other).staleWhileRefresh(TTL).executor(background).build(source);
    stock = stock(node.cache()).staleWhileRefresh(TTL).executor(job -> {}).build(source);
    elsewhere.get("tea");
    settle(other);
    clock.advance(ofMinutes(90));
    renderThenHit("old");

    elsewhere.refresh("tea");
    settle(other, node.cache());
    hit("old");

    elsewhere.invalidate("tea");
    elsewhere.get("tea");
    settle(other);
    clock.advance(TTL);
    renderThenHit("old");
    source.answers("new");
    elsewhere.get("tea");
    assertThat(runBackgroundJobs()).isOne();
    settle(other);
    renderThenHit("new");
  }

  @Test
  void aPageWhoseControllerUsedAValueChangesAtASetTime() throws Exception {
    node = node(builder -> on("redis", builder).set("dollhouse.pages", "/pages/stores/page 1d"));
    node.settle();
    stock = stock(node.cache()).build(source);
    node.guest().get("stores/page", request -> Map.of("text", stock.get("tea"))).shows("old");
    source.answers("new");
    node.cache().invalidateAt(clock.instant().plusSeconds(60), "stock/tea");
    node.withoutRendering(() -> node.guest().get("stores/page")).shows("old");

    clock.advance(ofMinutes(1));

    node.guest().get("stores/page").shows("new");
  }

  @Test
  void aFallbackForAFailedLoadLastsUntilTheRetryOrTheValueComes() throws Exception {
    node = node(builder -> on("memory", builder).set("dollhouse.pages", "/pages/" + PAGE + " 1d"));
    stock = stock(node.cache()).build(source);
    source.fails(new IllegalStateException("The API is down"));
    renderThenHit("unknown");

    clock.advance(ofMinutes(5));
    renderThenHit("unknown");

    source.answers("new");
    stock.refresh("tea");
    renderThenHit("new");
  }

  private void renderThenHit(String text) {
    node.settle();
    int rendered = renders.get();
    int ran = controllerRuns.get();
    visit(BLOCK).shows(text);
    visit(PAGE).shows(text);
    assertThat(renders).hasValueGreaterThan(rendered);
    assertThat(controllerRuns).hasValue(ran + 2);
    hit(text);
  }

  private void hit(String text) {
    node.settle();
    visit(BLOCK).shows(text).wasHit();
    int ran = controllerRuns.get();
    visit(PAGE).shows(text);
    assertThat(controllerRuns).hasValue(ran);
  }

  private Page visit(String view) {
    Supplier<String> text =
        () -> {
          renders.incrementAndGet();
          try {
            return stock.get("tea");
          } catch (IllegalStateException e) {
            return "unknown";
          }
        };
    return node.guest()
        .get(
            view,
            request -> {
              controllerRuns.incrementAndGet();
              return Map.of("report", new Report("stock", text));
            });
  }
}
