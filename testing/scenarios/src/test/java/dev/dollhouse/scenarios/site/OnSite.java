package dev.dollhouse.scenarios.site;

import dev.dollhouse.FragmentCache;
import java.util.function.Consumer;

/**
 * The helpers that a scenario uses. A scenario gets them from {@link SharedSite}, and reads like
 * this:
 *
 * <pre>{@code
 * guest().get("some/view", Map.of("name", "Ann")).shows("<p>Ann</p>").wasMiss();
 * guest().get("some/view").shows("<p>Ann</p>").wasHit();
 * }</pre>
 */
public interface OnSite {
  /** Returns the site that the tests of this class share. */
  Site site();

  /** Starts another site, with default settings apart from the given ones. The caller closes it. */
  Site deploy(Site.Filters filters, Consumer<FragmentCache.Builder> settings) throws Exception;

  default Visitor guest() {
    return site().guest();
  }

  default Visitor user(String name, String... roles) {
    return site().signIn(new Login(name, name, roles));
  }

  default FragmentCache cache() {
    return site().cache();
  }

  default FakeClock clock() {
    return site().clock();
  }

  default Probe probe() {
    return site().probe();
  }
}
