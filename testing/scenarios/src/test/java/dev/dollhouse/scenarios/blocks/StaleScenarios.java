package dev.dollhouse.scenarios.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.site.OnSite;
import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.Warnings;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** {@code stale}, on a block that lives for a minute and may be served for ten more. */
interface StaleScenarios extends OnSite {
  String OFFER = "stale/offer";

  @Test
  default void othersGetTheOldEntryWhileOneRequestRendersAnew() {
    storeAnOfferAndLetItExpire();
    var meanwhile = new AtomicReference<Page>();
    probe()
        .onRender(
            render -> {
              if (render == 2) {
                meanwhile.set(user("ben").get(OFFER));
              }
            });

    user("ann").get(OFFER).shows("Bed 2");

    meanwhile.get().shows("Bed 1");
    guest().get(OFFER).shows("Bed 2").wasHit();
  }

  @Test
  default void theOldEntryStandsInForARenderThatThrows() {
    storeAnOfferAndLetItExpire();
    probe().breakRenders();

    guest().get(OFFER).shows("Bed 1");
    guest().get(OFFER).shows("Bed 1");
    Warnings.assertAtMostOne();

    probe().mendRenders();
    assertThat(guest().get(OFFER).html()).startsWith("Bed").isNotEqualTo("Bed 1");
  }

  @Test
  default void anOuterBlockDoesNotKeepAStaleInnerEntry() {
    Map<String, ?> offer = storeAnOfferAndLetItExpire();
    probe().breakRenders();
    guest().get("stale/around-offer", offer).shows("Shop Bed 1");
    Warnings.assertAtMostOne();

    probe().mendRenders();
    clock().advance(Duration.ofMinutes(10));

    guest().get("stale/around-offer").shows("Shop Bed 3");
  }

  @Test
  default void anEntryPastItsStaleTimeIsNotServed() {
    storeAnOfferAndLetItExpire();
    clock().advance(Duration.ofMinutes(10));
    probe().breakRenders();

    guest().get(OFFER).failed();
  }

  @Test
  default void aPurgedEntryIsNotServedStale() {
    storeAnOfferAndLetItExpire();
    cache().invalidate("product/1");
    probe().breakRenders();

    guest().get(OFFER).failed();
  }

  @Test
  default void aSupersededEntryIsNotServedStale() {
    var edited = new HashMap<String, Object>(storeAnOfferAndLetItExpire());
    edited.put("product", new Product(1, 2, "Bunk"));
    probe().breakRenders();

    guest().get(OFFER, edited).failed();
  }

  @Test
  default void anEntryPastUntilIsNotServedStale() {
    storeAnOfferAndLetItExpire(Duration.ofSeconds(90));
    probe().breakRenders();

    guest().get(OFFER).failed();
  }

  @Test
  default void nothingIsServedStaleByDefault() {
    guest().get("render").shows("render 1");
    clock().advance(Duration.ofSeconds(3601));
    probe().breakRenders();

    guest().get("render").failed();
  }

  private Map<String, ?> storeAnOfferAndLetItExpire() {
    return storeAnOfferAndLetItExpire(Duration.ofDays(1));
  }

  private Map<String, ?> storeAnOfferAndLetItExpire(Duration until) {
    var offer = Map.of("product", new Product(1, 1, "Bed"), "end", clock().instant().plus(until));
    guest().get(OFFER, offer).shows("Bed 1");
    clock().advance(Duration.ofMinutes(2));
    return offer;
  }
}
