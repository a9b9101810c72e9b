package dev.dollhouse.scenarios.blocks;

import dev.dollhouse.scenarios.site.OnSite;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Templates that change while their entries live. */
interface EditScenarios extends OnSite {
  @Test
  default void anEditOfTheBlockShows() throws IOException {
    guest().get("edits/page").shows("Winter sale");
    guest().get("edits/page").wasHit();

    site().edit("edits/page", "Winter", "Summer");

    guest().get("edits/page").shows("Summer sale");
    guest().get("edits/page").shows("Summer sale").wasHit();
  }

  @Test
  default void anEditBehindAComputedIncludeShows() throws IOException {
    guest().get("edits/computed", Map.of("banner", "edits/blue")).shows("Blue banner");
    guest().get("edits/computed", Map.of("banner", "edits/red")).shows("Red banner");
    guest().get("edits/computed").wasHit();

    site().edit("edits/red", "Red", "Tan");

    guest().get("edits/computed").shows("Tan banner");
    guest().get("edits/computed").shows("Tan banner").wasHit();
  }

  @Test
  default void anEditReachesAnOuterBlockThroughAnInnerHit() throws IOException {
    // Through an include, as below: a JSP block that includes a page keys by how it was reached.
    guest().get("edits/including").shows("Old footer");
    guest().get("edits/outer").shows("Page Old footer").hadHits(1);

    site().edit("edits/footer", "Old", "New");

    guest().get("edits/outer").shows("Page New footer");
    guest().get("edits/outer").shows("Page New footer").wasHit();
  }
}
