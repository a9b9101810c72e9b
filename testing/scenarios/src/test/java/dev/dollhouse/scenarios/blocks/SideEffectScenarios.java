package dev.dollhouse.scenarios.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.OnSite;
import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import org.junit.jupiter.api.Test;

/** Bodies that change something. Whether stored or not, every visitor must get the change. */
interface SideEffectScenarios extends OnSite {
  @Test
  default void aRequestAttributeSetInABlockIsThereAfterIt() {
    for (int visit = 0; visit < 3; visit++) {
      guest().get("effects/request").shows("title=Beds");
    }
    Warnings.assertAtMostOne();
  }

  @Test
  default void aSessionAttributeSetInABlockReachesEverySession() {
    for (int visit = 0; visit < 3; visit++) {
      guest().session("other", "1").get("effects/session").shows("seen=yes");
    }
    Warnings.assertAtMostOne();
  }

  @Test
  default void aNoticeThatABlockRemovesShowsOnceToEachVisitor() {
    for (int visit = 0; visit < 3; visit++) {
      Visitor visitor = guest().session("notice", "Saved");
      visitor.get("effects/notice").shows("notice=Saved");
      visitor.get("effects/notice").shows("notice=");
    }
    Warnings.assertAtMostOne();
  }

  @Test
  default void aHeaderSetInABlockIsOnEveryResponse() {
    for (int visit = 0; visit < 3; visit++) {
      Page page = guest().get("effects/header").shows("Gallery");
      assertThat(page.headers("X-Robots-Tag")).containsExactly("noindex");
    }
    Warnings.assertAtMostOne();
  }

  @Test
  default void aCookieSetInAnInnerBlockIsOnEveryResponse() {
    for (int visit = 0; visit < 3; visit++) {
      Page page = guest().get("effects/cookie").shows("Shop Tour");
      assertThat(page.headers("Set-Cookie")).containsExactly("tour=seen");
    }
    assertThat(Warnings.take()).doesNotHaveDuplicates();
  }

  @Test
  default void aChangeOutsideABlockDoesNotStopItCaching() {
    guest().get("effects/outside").shows("render 1");

    Page page = guest().get("effects/outside").shows("render 1").wasHit();
    assertThat(page.headers("X-Robots-Tag")).containsExactly("noindex");
  }
}
