package dev.dollhouse.scenarios.stores;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import dev.dollhouse.scenarios.models.Product;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Getting, putting and purging values on one node. */
class ValuesTest extends OnCaches {
  record Shelf(String shop, int number) {}

  @OnEachStore
  void aValueIsLoadedOnceForItsTtlAndSoIsNull(String store) {
    ValueCache<Object, String> stock = stock(cache(store)).build(source);
    assertThat(stock.get("tea")).isEqualTo("old");
    source.answers(null);
    assertThat(stock.get("none")).isNull();
    source.answers("new");

    clock.advance(TTL.minusMillis(1));
    assertThat(stock.get("tea")).isEqualTo("old");
    assertThat(stock.get("none")).isNull();

    clock.advance(ofMillis(1));
    assertThat(stock.get("tea")).isEqualTo("new");
    assertThat(stock.get("none")).isEqualTo("new");
  }

  @OnEachStore
  void keysAreTypedAndGoByContentOrVersion(String store) {
    ValueCache<Object, String> stock =
        stock(cache(store)).build(key -> source.apply(key) + source.loads());
    Supplier<List<Object>> keys =
        () ->
            List.of(
                1,
                "1",
                "a",
                "A",
                List.of("a", "b"),
                "a,b",
                new Shelf("a", 1),
                new Shelf("a", 2),
                new Product(1, 1, "Tea"));

    List<String> first = keys.get().stream().map(stock::get).toList();

    assertThat(first).doesNotHaveDuplicates();
    assertThat(keys.get().stream().map(stock::get)).isEqualTo(first);
    assertThat(stock.get(null)).isNotIn(first).isEqualTo(stock.get(null));
    assertThat(stock.get(new Product(1, 2, "Tea"))).isNotIn(first);
  }

  @OnEachStore
  void putRefreshAndInvalidateChangeTheirKeyAlone(String store) {
    ValueCache<Object, String> stock = stock(cache(store)).build(source);
    var shelf = new Shelf("a", 1);
    stock.getAll(List.of(shelf, new Shelf("a", 2)));

    put(stock, shelf, "given");
    assertThat(stock.get(shelf)).isEqualTo("given");
    put(stock, shelf, null);
    assertThat(stock.get(shelf)).isNull();

    source.answers("refreshed");
    assertThat(stock.refresh(shelf)).isEqualTo("refreshed");
    assertThat(stock.get(shelf)).isEqualTo("refreshed");

    source.answers("new");
    stock.invalidate(shelf);
    assertThat(stock.getAll(List.of(shelf, new Shelf("a", 2))).values())
        .containsExactly("new", "old");
  }

  @OnEachStore
  void aValueIsPurgedByItsNameKeyTagsAndModels(String store) {
    FragmentCache cache = cache(store);
    ValueCache<Object, String> stock = stock(cache).tags("warehouse").build(source);
    var tea = new Product(1, 1, "Tea");

    for (Object target : List.of("stock", "stock/product/1", "warehouse", tea, Product.class)) {
      String before = stock.get(tea);
      source.answers("after " + target);
      cache.invalidate("stock/other", new Product(2, 1, "Mug"));
      settle(cache);
      assertThat(stock.get(tea)).isEqualTo(before);

      cache.invalidate(target);
      settle(cache);
      assertThat(stock.get(tea)).isEqualTo("after " + target);
    }
  }

  @OnEachStore
  void aCrowdSharesOneLoadAndOtherKeysDoNotWait(String store) {
    ValueCache<Object, String> stock = stock(cache(store)).build(source);
    source.holdNext();
    var crowd = Stream.generate(() -> meanwhile(() -> stock.get("tea"))).limit(8).toList();
    source.awaitLoads(1);

    assertThat(stock.get("mug")).isEqualTo("old");
    source.release();

    assertThat(crowd).map(CompletableFuture::join).containsOnly("old");
    assertThat(source.loads()).isEqualTo(2);
  }

  @OnEachStore
  void whoeverAsksAfterAPurgeDoesNotGetTheLoadThatItOvertook(String store) {
    ValueCache<Object, String> stock = stock(cache(store)).build(source);
    source.holdNext();
    var slow = meanwhile(() -> stock.get("tea"));
    source.awaitLoads(1);

    source.answers("new");
    stock.invalidate("tea");
    var later = meanwhile(() -> stock.get("tea"));
    source.release();

    assertThat(slow.join()).isEqualTo("old");
    assertThat(later.join()).isEqualTo("new");
    assertThat(stock.get("tea")).isEqualTo("new");
  }

  @OnEachStore
  void aValueMadeFromAnotherChangesAndEndsWithIt(String store) {
    FragmentCache cache = cache(store);
    ValueCache<Object, String> stock = stock(cache).build(source);
    var builds = new AtomicInteger();
    ValueCache<Object, String> label =
        cache
            .values("label", Codec.text(), ofDays(1))
            .build(key -> stock.get(key) + builds.incrementAndGet());
    assertThat(label.get("tea")).isEqualTo("old1");

    stock.refresh("tea");
    assertThat(label.get("tea")).isEqualTo("old1");

    source.answers("new");
    stock.refresh("tea");
    assertThat(label.get("tea")).isEqualTo("new2");

    clock.advance(TTL);
    assertThat(label.get("tea")).isEqualTo("new3");
  }

  @OnEachStore
  void eachTenantHasItsOwnValues(String store) {
    var tenant = new AtomicReference<>("north");
    FragmentCache cache =
        cache(store, builder -> builder.partForAll("tenant", request -> tenant.get()));
    assertThatIllegalStateException()
        .isThrownBy(() -> stock(cache).staleWhileRefresh(TTL).build(source))
        .withMessageContainingAll("tenant", "executor");
    ValueCache<Object, String> stock = stock(cache).build(key -> tenant.get() + source.apply(key));

    for (String name : List.of("north", "south", "north", "south")) {
      tenant.set(name);
      assertThat(stock.get("tea")).isEqualTo(name + "old");
    }
    assertThat(source.loads()).isEqualTo(2);

    source.answers("new");
    assertThat(stock.refresh("tea")).isEqualTo("southnew");
    tenant.set("north");
    assertThat(stock.get("tea")).isEqualTo("northold");
  }

  @Test
  void whatCannotBeKeyedOrStoredIsLoadedEachTimeWithOneWarning() {
    ValueCache<Object, String> stock = stock(cache("memory")).build(source);
    var opaque = new Object();
    assertThat(Stream.of(opaque, opaque).map(stock::get)).containsExactly("old", "old");
    assertThat(valueWarnings())
        .singleElement()
        .asString()
        .contains("java.lang.Object", "no cache key");

    source.answers("x".repeat(9 << 20));
    assertThat(Stream.of("tea", "tea").map(key -> stock.get(key).length())).containsOnly(9 << 20);
    assertThat(valueWarnings()).singleElement().asString().contains("8 MB");
    assertThat(source.loads()).isEqualTo(4);
  }

  @Test
  void aLoaderThatAsksForItsOwnKeyFailsAtOnce() {
    var stock = new AtomicReference<ValueCache<Object, String>>();
    stock.set(stock(cache("memory")).build(key -> stock.get().get(key)));

    assertThatIllegalStateException()
        .isThrownBy(() -> stock.get().get("tea"))
        .withMessageContaining("the key that it is loading");
  }

  @Test
  void aDisabledOrClosedCacheJustLoads() {
    FragmentCache closed = cache("memory");
    closed.close();
    for (FragmentCache cache :
        List.of(closed, cache("memory", builder -> builder.enabled(false)))) {
      ValueCache<Object, String> stock = stock(cache).timeout(TTL).build(source);
      stock.put("tea", "given");
      assertThat(List.of(stock.get("tea"), stock.get("tea"), stock.refresh("tea")))
          .containsOnly("old");
    }
    assertThat(source.loads()).isEqualTo(6);
  }

  @Test
  void aBadOrTakenNameAndABadTimeAreRefused() {
    FragmentCache cache = cache("memory");
    for (String name : List.of(" ", "a/b", "a,b", "x".repeat(101))) {
      assertThatIllegalArgumentException().isThrownBy(() -> cache.values(name, Codec.text(), TTL));
    }
    for (Duration time : List.of(Duration.ZERO, ofHours(-1), ofDays(31))) {
      assertThatThrownBy(() -> cache.values("stock", Codec.text(), time))
          .hasMessageContainingAll("stock", "ttl");
      assertThatThrownBy(() -> stock(cache).staleOnError(time))
          .hasMessageContaining("staleOnError");
    }
    stock(cache).build(source);
    assertThatIllegalStateException()
        .isThrownBy(() -> cache.values("Stock", Codec.text(), TTL).build(source))
        .withMessageContaining("exists already");
  }
}
