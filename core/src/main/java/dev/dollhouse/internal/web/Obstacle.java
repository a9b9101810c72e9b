package dev.dollhouse.internal.web;

import dev.dollhouse.internal.block.Cause;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.store.Input;
import java.util.List;

/**
 * Why a request under a page rule was not served from the cache, or why its page was not stored.
 *
 * @param detail the reason as the {@code Cache-Status} header gives it
 * @param causes the reasons and their fixes, for {@link RuleMonitor}'s warning
 */
record Obstacle(String detail, List<Cause> causes) {
  static final Obstacle OPTED_OUT = expected("the application opted out");

  /** Returns an obstacle that a correct application meets too, such as a signed-in visitor. */
  static Obstacle expected(String detail) {
    return new Obstacle(detail, List.of(Cause.expected(detail, Cause.REMOVE_RULE)));
  }

  /**
   * Returns an obstacle that needs no warning from {@link RuleMonitor}, since it is reported
   * elsewhere or has no fix.
   */
  static Obstacle reported(String detail) {
    return new Obstacle(detail, List.of());
  }

  static Obstacle of(String detail, String fix) {
    return new Obstacle(detail, List.of(Cause.of(detail, fix)));
  }

  static Obstacle of(NotCached why) {
    if (why instanceof NotCached.Opaque opaque
        && opaque.input() != null
        && opaque.input().kind() == Input.Kind.ATTRIBUTE) {
      return new Obstacle(
          why.summary(), List.of(Cause.inKey(opaque.input().name(), opaque.input())));
    }
    if (why.summary().equals(Links.IN_LINKS.summary())) {
      return of(
          why.summary(),
          "Track sessions by cookie only: add `server.servlet.session.tracking-modes=cookie`, or <tracking-mode>COOKIE</tracking-mode> in web.xml.");
    }
    return of(
        why.summary(),
        why.fix().isEmpty()
            ? "Change that, or remove the rule: the pages' blocks are cached without it."
            : why.fix());
  }
}
