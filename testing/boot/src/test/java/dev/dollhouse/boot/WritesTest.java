package dev.dollhouse.boot;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.shop.Brands;
import com.example.shop.Products;
import dev.dollhouse.PurgeStatus;
import dev.dollhouse.internal.block.Block;
import dev.dollhouse.internal.block.Observer;
import dev.dollhouse.internal.block.Render;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.scenarios.pages.Browser;
import dev.dollhouse.scenarios.pages.Reply;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Writes show at once, to a guest on cached pages and to a customer in cached blocks. */
class WritesTest extends InShop {
  @Test
  void anEditedProduct() {
    shows("edit?id=1&brand=1&name=Sencha", "Sencha", "/catalog", "/products/1", "/brands/1");
    shows("edit?id=1&brand=1&name=Bancha", "Bancha", "/catalog", "/products/1", "/brands/1");
  }

  @Test
  void aRenamedBrand() {
    shows(
        "rename?brand=2&name=Leaf",
        "Leaf",
        "/catalog",
        "/products/11",
        "/products/20",
        "/brands/2");

    assertThat(shop.basic("ben").get("/catalog").text()).doesNotContain("Brand 2");
    assertThat(shop.guest().get("/catalog").text()).doesNotContain("Brand 2");
  }

  @Test
  void aNewProduct() {
    shows("add?brand=3&name=Oolong", "Oolong", "/catalog", "/brands/3");
  }

  @Test
  void aProductThatMovesToAnotherBrand() {
    warm("/brands/4");

    shows("edit?id=31&brand=5&name=Tea+31", "Tea 31", "/brands/5");

    assertThat(views("/brands/4")).noneMatch(html -> html.contains("Tea 31"));
  }

  @Test
  void aRemovedProduct() {
    warm("/catalog");
    warm("/brands/6");
    warm("/products/51");

    post("remove?id=51");

    assertThat(views("/catalog")).noneMatch(html -> html.contains("Tea 51"));
    assertThat(views("/brands/6")).noneMatch(html -> html.contains("Tea 51"));
    shop.guest().get("/products/51").hasStatus(404);
  }

  @Test
  void anEditLeavesThePagesOfOtherBrandsCached() {
    warm("/products/71");
    warm("/brands/8");

    post("edit?id=61&brand=7&name=Assam");

    shop.guest().get("/products/71").wasHit();
    shop.guest().get("/brands/8").wasHit();
  }

  @Test
  void anEditRendersOneCardAgain() {
    var rendered = new ConcurrentLinkedQueue<String>();
    shop.basic("ben").get("/catalog").hasStatus(200);
    cache
        .engine()
        .observe(
            new Observer() {
              @Override
              public void hit(Block block, RequestState visit, Entry entry) {}

              @Override
              public void rendered(Render render) {
                rendered.add(render.block().spec().name());
              }
            });

    post("edit?id=65&brand=7&name=Ceylon");

    assertThat(shop.basic("bob").get("/catalog").text()).contains("Ceylon");
    assertThat(rendered).containsOnlyOnce("card");
  }

  @Test
  void aPurgeFromAnAfterCommitCallbackIsMade() {
    tagged().shows("1");

    transaction()
        .executeWithoutResult(
            status ->
                TransactionSynchronizationManager.registerSynchronization(
                    new TransactionSynchronization() {
                      @Override
                      public void afterCommit() {
                        cache.invalidate("offers");
                      }
                    }));

    tagged().shows("2");
  }

  @Test
  void aPurgeInATransactionWaitsForTheCommit() {
    tagged().shows("1");

    transaction()
        .executeWithoutResult(
            status -> {
              assertThat(cache.invalidate("offers")).isEqualTo(PurgeStatus.AFTER_COMMIT);
              tagged().shows("1");
            });

    tagged().shows("2");
  }

  @Test
  void aRollbackPurgesNothing() {
    tagged().shows("1");
    warm("/products/81");

    transaction()
        .executeWithoutResult(
            status -> {
              Products products = shop.bean(Products.class);
              products.findById(81L).orElseThrow().setName("Mistake");
              products.flush();
              cache.invalidate("offers");
              status.setRollbackOnly();
            });

    tagged().shows("1");
    shop.guest().get("/products/81").wasHit();
  }

  @Test
  void aPageMadeBetweenTheFlushAndTheCommitIsNotServedAfterIt() {
    transaction()
        .executeWithoutResult(
            status -> {
              Brands brands = shop.bean(Brands.class);
              brands.findById(10L).orElseThrow().setName("Bud");
              brands.flush();
              assertThat(views("/products/91")).allMatch(html -> html.contains("Brand 10"));
            });

    assertThat(views("/products/91")).allMatch(html -> html.contains("by Bud"));
  }

  final TransactionTemplate transaction() {
    return new TransactionTemplate(shop.bean(PlatformTransactionManager.class));
  }

  final Reply tagged() {
    return shop.guest().get("/cases/tagged");
  }

  private void shows(String write, String text, String... urls) {
    for (String url : urls) {
      warm(url);
      assertThat(views(url)).as(url).noneMatch(html -> html.contains(text));
    }

    post(write);

    for (String url : urls) {
      assertThat(views(url)).as(url).allMatch(html -> html.contains(text));
    }
  }

  private void warm(String url) {
    shop.guest().get(url).hasStatus(200);
    shop.guest().get(url).wasHit();
  }

  private List<String> views(String url) {
    return Stream.of(shop.basic("ben"), shop.guest())
        .map(browser -> browser.get(url).hasStatus(200).text())
        .toList();
  }

  private void post(String write) {
    Browser ann = shop.guest();
    RunningShop.signIn(ann, "username=ann");
    RunningShop.submit(ann, "/admin", "/admin/" + write).hasStatus(302);
  }
}
