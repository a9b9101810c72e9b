package dev.dollhouse.internal.web;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.primitives.Ints;
import dev.dollhouse.internal.block.PageSpec;
import dev.dollhouse.internal.block.Policy;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/**
 * What a response's own headers allow a shared cache, by RFC 9111.
 *
 * @param obstacle why it may not be stored, or null if it may
 */
record Freshness(@Nullable String obstacle, Duration ttl, Duration stale) {
  static Freshness of(
      PageSpec rule, HttpServletResponse response, @Nullable String expires, Instant now) {
    Directives control = Directives.of(response.getHeaders("Cache-Control"));
    boolean noCache =
        control.has("no-cache")
            || (control.items().isEmpty()
                && Directives.of(response.getHeaders("Pragma")).has("no-cache"));
    Duration stated = statedLifetime(control, response, expires, now);
    boolean overridden = rule.ignoresNoCache() && (noCache || Duration.ZERO.equals(stated));
    if (control.has("private")) {
      return refused("the response says private");
    } else if (control.has("no-store") && !(overridden && noCache)) {
      return refused("the response says no-store");
    } else if (overridden) {
      stated = null;
    } else if (noCache) {
      return refused("the response says no-cache");
    } else if (Duration.ZERO.equals(stated)) {
      return refused("the response has expired already");
    }
    if (stated == null && rule.needsStatedLifetime()) {
      return refused("the response states no lifetime");
    }
    boolean strict =
        !overridden
            && (control.has("must-revalidate")
                || control.has("proxy-revalidate")
                || control.has("s-maxage"));
    Policy policy = rule.policy();
    return new Freshness(
        null,
        stated == null ? policy.ttl() : Comparators.min(stated, policy.ttl()),
        strict ? Duration.ZERO : policy.stale());
  }

  private static Freshness refused(String obstacle) {
    return new Freshness(obstacle, Duration.ZERO, Duration.ZERO);
  }

  private static @Nullable Duration statedLifetime(
      Directives control, HttpServletResponse response, @Nullable String expires, Instant now) {
    Duration stated = control.seconds(control.has("s-maxage") ? "s-maxage" : "max-age");
    if (stated == null && expires != null) {
      Instant end = date(expires);
      stated = end == null ? Duration.ZERO : Duration.between(now, end);
    }
    return stated == null ? null : Comparators.max(Duration.ZERO, stated.minus(age(response)));
  }

  /** Returns how old the reply was when it came, as one that a servlet relays may be. */
  static Duration age(HttpServletResponse response) {
    String seconds = requireNonNullElse(response.getHeader("Age"), "").strip();
    return Duration.ofSeconds(requireNonNullElse(Ints.tryParse(seconds), 0)).abs();
  }

  static @Nullable Instant date(String text) {
    try {
      return DateTimeFormatter.RFC_1123_DATE_TIME.parse(text.strip(), Instant::from);
    } catch (DateTimeParseException e) {
      return null;
    }
  }
}
