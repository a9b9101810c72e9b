package dev.dollhouse.scenarios.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Controller;
import dev.dollhouse.scenarios.site.OnSite;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.servlet.Caching;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests and renders that neither read nor write entries. */
interface UncachedScenarios extends OnSite {
  @ParameterizedTest
  @ValueSource(strings = {"POST", "PUT", "DELETE"})
  default void otherMethodsNeitherReadNorStore(String method) {
    guest().send(method, "render").shows("render 1");
    guest().get("render").shows("render 2");

    guest().send(method, "render").shows("render 3");
    guest().get("render").shows("render 2");
  }

  @Test
  default void headSharesWholeEntriesWithGet() {
    guest().send("HEAD", "render").wasMiss();

    guest().get("render").shows("render 1").wasHit();
    guest().send("HEAD", "render").wasHit();
  }

  @Test
  default void aBypassedRequestNeitherReadsNorStores() {
    Controller previews =
        request -> {
          if (request.getParameter("preview") != null) {
            Caching.of(request).bypass();
          }
          return Map.of();
        };
    guest().get("render?preview", previews).shows("render 1");
    guest().get("render").shows("render 2");

    guest().get("render?preview").shows("render 3");
    guest().get("render").shows("render 2");
  }

  @Test
  default void aFalseConditionNeitherReadsNorStores() {
    guest().get("uncached/if", Map.of("published", false)).shows("render 1");
    guest().get("uncached/if", Map.of("published", true)).shows("render 2");

    guest().get("uncached/if", Map.of("published", false)).shows("render 3");
    guest().get("uncached/if", Map.of("published", true)).shows("render 2");
  }

  @Test
  default void anOuterBlockLearnsWhatAnUncachedInnerOneReads() {
    user("ann").get("uncached/around-if", Map.of("published", false)).shows("Shop Hello ann");

    user("ben").get("uncached/around-if").shows("Shop Hello ben");
  }

  @Test
  default void aBodyThatThrowsStoresNothingAtAnyDepth() {
    probe().breakRenders();
    guest().get("nesting/around-ticker").failed();
    probe().mendRenders();

    guest().get("nesting/around-ticker").shows("Shop price 2").hadHits(0);
    guest().get("nesting/around-ticker").shows("Shop price 2").wasHit();
  }

  @Test
  default void anEntryOverTheSizeLimitStillRenders() {
    var model = Map.of("data", "x".repeat(9_000_000));

    assertThat(guest().get("uncached/huge", model).html().length()).isEqualTo(9_000_000);
    assertThat(guest().get("uncached/huge").hadHits(0).html().length()).isEqualTo(9_000_000);
    Warnings.assertOne("uncached/huge");
  }
}
