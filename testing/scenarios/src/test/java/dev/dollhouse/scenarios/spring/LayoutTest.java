package dev.dollhouse.scenarios.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.SharedSite;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.thymeleaf.SpringViews;
import java.io.IOException;
import java.util.Map;
import nz.net.ultraq.thymeleaf.layoutdialect.LayoutDialect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Layout Dialect, with blocks in the layout and in the pages that it decorates. */
class LayoutTest extends SharedSite {
  @Override
  protected Views views() {
    return new SpringViews("spring", LayoutDialect.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"around", "on"})
  void aBlockInTheLayoutGivesEachPageItsOwnContent(String place) {
    String about = "layouts/" + place + "/about";
    String terms = "layouts/" + place + "/terms";

    assertThat(mainOf(user("ann").get(about, Map.of("team", "Ann")))).isEqualTo("About Ann");
    assertThat(mainOf(user("ann").get(terms, Map.of("team", "Ann")))).isEqualTo("Terms of Ann");
    assertThat(mainOf(user("ann").get(about, Map.of("team", "Ben")))).isEqualTo("About Ben");

    assertThat(mainOf(user("ben").get(terms).wasHit())).isEqualTo("Terms of Ann");
    assertThat(mainOf(guest().get(about).wasHit())).isEqualTo("About Ben");
  }

  @ParameterizedTest
  @ValueSource(strings = {"on", "inside"})
  void aBlockInAPageIsSharedAndFollowsItsVariables(String place) {
    String page = "layouts/page-" + place;

    assertThat(mainOf(user("ann").get(page, Map.of("team", "Ann")))).isEqualTo("About Ann");
    assertThat(mainOf(user("ben").get(page).wasHit())).isEqualTo("About Ann");
    assertThat(mainOf(user("ben").get(page, Map.of("team", "Ben")))).isEqualTo("About Ben");
  }

  @Test
  void aBlockBesideTheFragmentIsSharedByEveryPage() {
    user("ann").get("layouts/page-on", Map.of("team", "Ann")).hadHits(0);

    Page other = user("ben").get("layouts/page-inside", Map.of("team", "Ann")).hadHits(1);

    assertThat(other.html()).contains("<nav>render 1</nav>", "<title>Inside</title>");
  }

  @Test
  void aDefaultInTheLayoutDoesNotStandInForAPagesContent() {
    assertThat(mainOf(guest().get("layouts/around/empty"))).isEqualTo("Nothing here");

    assertThat(mainOf(guest().get("layouts/around/about", Map.of("team", "Ann"))))
        .isEqualTo("About Ann");
    assertThat(mainOf(guest().get("layouts/around/empty"))).isEqualTo("Nothing here");
  }

  @Test
  void anEditOfThePageShowsThroughABlockInTheLayout() throws IOException {
    assertThat(mainOf(guest().get("layouts/around/news"))).isEqualTo("Old news");

    site().edit("layouts/around/news", "Old", "Hot");

    assertThat(mainOf(guest().get("layouts/around/news"))).isEqualTo("Hot news");
  }

  @Test
  void aCachedComponentGetsTheContentOfEachCaller() {
    String both = "<div><p>First</p></div> <div><p>Second</p></div>";
    guest().get("layouts/two-panels").shows(both);

    user("ann").get("layouts/two-panels").shows(both).wasHit();
  }

  private static String mainOf(Page page) {
    return page.find("<main>(.*)</main>");
  }
}
