package dev.dollhouse.scenarios.blocks;

import dev.dollhouse.scenarios.site.OnSite;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** {@code ttl} and {@code until}. */
interface LifetimeScenarios extends OnSite {
  @Test
  default void anEntryLivesForItsTtlHoweverOftenItIsRead() {
    guest().get("render").shows("render 1");

    clock().advance(Duration.ofMinutes(59));
    guest().get("render").shows("render 1");

    clock().advance(Duration.ofSeconds(61));
    guest().get("render").shows("render 2");
    guest().get("render").shows("render 2");
  }

  @Test
  default void theTtlMayBeAnExpression() {
    guest().get("lifetime/computed", Map.of("life", Duration.ofSeconds(90))).shows("render 1");

    clock().advance(Duration.ofSeconds(89));
    guest().get("lifetime/computed").shows("render 1");

    clock().advance(Duration.ofSeconds(2));
    guest().get("lifetime/computed").shows("render 2");
  }

  @Test
  default void untilEndsAnEntryInsideItsTtl() {
    guest().get("lifetime/until", endsIn(Duration.ofMinutes(5))).shows("render 1");

    clock().advance(Duration.ofSeconds(299));
    guest().get("lifetime/until").shows("render 1");

    clock().advance(Duration.ofSeconds(2));
    guest().get("lifetime/until").shows("render 2");
    guest().get("lifetime/until").shows("render 3");
  }

  @Test
  default void untilDoesNotLengthenTheTtl() {
    guest().get("lifetime/until", endsIn(Duration.ofDays(1))).shows("render 1");

    clock().advance(Duration.ofMinutes(61));

    guest().get("lifetime/until").shows("render 2");
  }

  @Test
  default void untilEndsTheBlockAroundIt() {
    guest().get("lifetime/around-until", endsIn(Duration.ofMinutes(5))).shows("Shop render 1");
    guest().get("lifetime/around-until").shows("Shop render 1").wasHit();

    clock().advance(Duration.ofMinutes(6));

    guest().get("lifetime/around-until").shows("Shop render 2");
  }

  private Map<String, ?> endsIn(Duration duration) {
    return Map.of("end", clock().instant().plus(duration));
  }
}
