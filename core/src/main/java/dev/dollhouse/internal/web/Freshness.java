package dev.dollhouse.internal.web;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import dev.dollhouse.internal.block.PageSpec;
import dev.dollhouse.internal.block.Policy;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Whether and for how long a response's own headers let a shared cache keep it, by RFC 9111.
 *
 * @param obstacle why it may not be stored, or null if it may
 * @param age how old it is already, as when a servlet relays another server's response
 */
record Freshness(@Nullable Obstacle obstacle, Duration ttl, Duration stale, Duration age) {
  /**
   * Reads a response's headers.
   *
   * @param expires the {@code Expires} that the application set, and not one that the container
   *     added
   * @param date the {@code Date} that the application set
   */
  static Freshness of(
      PageSpec rule,
      HttpServletResponse response,
      @Nullable String expires,
      @Nullable String date,
      Instant now) {
    Directives control = Directives.of(response.getHeaders("Cache-Control"));
    boolean noCache =
        control.has("no-cache")
            || (control.items().isEmpty()
                && Directives.of(response.getHeaders("Pragma")).has("no-cache"));
    Instant made = requireNonNullElse(HttpDates.parse(date, now), now);
    Duration age = Comparators.max(statedAge(response), Duration.between(made, now));
    Duration lifetime = statedLifetime(control, expires, made);
    boolean overridden = rule.ignoresNoCache() && (noCache || Duration.ZERO.equals(lifetime));

    if (control.has("private")) {
      return refused(
          Obstacle.of(
              "the response says private", "Stop sending that to guests, or remove the rule."));
    } else if (control.has("no-store") && !noCache) {
      return refused(
          Obstacle.of(
              "the response says no-store", "Stop sending that to guests, or remove the rule."));
    } else if (overridden) {
      lifetime = null;
    } else if (noCache) {
      return refused(
          overridable(control.has("no-store") ? "says no-store" : "says no-cache", rule));
    } else if (lifetime != null && lifetime.compareTo(age) <= 0) {
      return refused(
          lifetime.isZero()
              ? overridable("has expired already", rule)
              : Obstacle.of(
                  "the response has expired already",
                  "Its Age or Date is past its lifetime. Correct those, or remove the rule."));
    }
    if (lifetime == null && rule.needsStatedLifetime()) {
      return refused(
          Obstacle.of(
              "the response states no lifetime",
              "Send max-age, or take stated-lifetime off the rule."));
    }
    boolean strict =
        !overridden
            && (control.has("must-revalidate")
                || control.has("proxy-revalidate")
                || control.has("s-maxage"));
    Policy policy = rule.policy();
    return new Freshness(
        null,
        lifetime == null ? policy.ttl() : Comparators.min(lifetime.minus(age), policy.ttl()),
        strict ? Duration.ZERO : policy.stale(),
        age);
  }

  private static Obstacle overridable(String problem, PageSpec rule) {
    return Obstacle.of(
        "the response " + problem,
        "If the application sends that on everything, add ignore-no-cache to the rule for "
            + rule.pattern()
            + " in dollhouse.pages.");
  }

  private static Freshness refused(Obstacle obstacle) {
    return new Freshness(obstacle, Duration.ZERO, Duration.ZERO, Duration.ZERO);
  }

  private static @Nullable Duration statedLifetime(
      Directives control, @Nullable String expires, Instant made) {
    Duration stated = control.seconds(control.has("s-maxage") ? "s-maxage" : "max-age");
    if (stated != null || expires == null) {
      return stated;
    }
    Instant end = HttpDates.parse(expires, made);
    return end == null || end.isBefore(made) ? Duration.ZERO : Duration.between(made, end);
  }

  private static Duration statedAge(HttpServletResponse response) {
    return Directives.parseSeconds(
        Iterables.getFirst(Directives.members(response.getHeaders("Age")), ""));
  }
}
