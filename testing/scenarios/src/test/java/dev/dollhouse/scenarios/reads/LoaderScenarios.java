package dev.dollhouse.scenarios.reads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.reads.shop.Ctx;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A value's loader and a guest page's controller are skipped, so their keys hold the context. */
interface LoaderScenarios extends OnTwins {
  @Test
  default void aValueIsLoadedOnceForEachTenant() {
    String view = page("[[${@offers.on('Monday')}]]", "${offers.on('Monday')}");

    for (int loads : List.of(1, 0)) {
      for (String tenant : List.of("acme", "globex")) {
        twins()
            .guest()
            .header("X-Tenant", tenant)
            .get(view)
            .shows("Monday at " + tenant)
            .called("load offer", loads);
      }
    }
  }

  @Test
  default void aGuestPageIsStoredForEachTenant() {
    String view =
        twins().page("guests/home", language() == Language.JSP ? "${tenant}" : "[[${tenant}]]");

    for (String status : List.of("stored", "hit")) {
      for (String tenant : List.of("acme", "globex")) {
        Reply reply =
            twins()
                .guest()
                .header("X-Tenant", tenant)
                .get(view, catalog -> Map.of("tenant", Ctx.tenant()))
                .shows(tenant);
        assertThat(reply.cached().page().headers("Cache-Status"))
            .singleElement()
            .asString()
            .contains(status);
      }
    }
  }
}
