package dev.dollhouse.internal.web;

import dev.dollhouse.internal.block.ContextKey;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.key.Names;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletRequestWrapper;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.security.Principal;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * Deals with wrappers that a filter or servlet put around the {@link WatchedRequest}, and that may
 * answer a template without asking it.
 */
final class LateWrappers {
  private static final ClassValue<Boolean> ANSWERS_USER =
      Wrappers.overriding(Set.of("getUserPrincipal", "getRemoteUser", "isUserInRole"), Names.of());

  private LateWrappers() {}

  /** Tells whether the request is, or wraps, the watched one, and hands out its watched session. */
  static boolean reachWatched(HttpServletRequest request) {
    ServletRequest each = request;
    while (!(each instanceof WatchedRequest) && each instanceof ServletRequestWrapper wrapper) {
      each = wrapper.getRequest();
    }
    HttpSession session = request.getSession(false);
    return each instanceof WatchedRequest && (session == null || session instanceof WatchedSession);
  }

  /** Tells whether reads of the user may go unseen, so that every key must hold the user. */
  static boolean hideUser(HttpServletRequest request) {
    ServletRequest each = request;
    while (!(each instanceof WatchedRequest || each instanceof PageRequest)
        && each instanceof ServletRequestWrapper wrapper) {
      if (ANSWERS_USER.get(each.getClass())) {
        return true;
      }
      each = wrapper.getRequest();
    }
    return false;
  }

  /** Returns a digest of the user, or a value that no other request has for one without a name. */
  static String user(HttpServletRequest request, Engine engine) {
    Principal principal = request.getUserPrincipal();
    String name = principal == null ? request.getRemoteUser() : principal.getName();
    if (principal == null && name == null) {
      return "nobody";
    }
    String digest =
        name == null || name.isBlank()
            ? null
            : ContextKey.digestOf(engine, List.of(name, engine.environment().originOf(principal)));
    return digest == null ? UUID.randomUUID().toString() : digest;
  }
}
