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
 * Deals with request wrappers that a filter or servlet has put around the {@link WatchedRequest}.
 * Such a wrapper may answer a template's call itself, so that the read is not recorded.
 */
final class LateWrappers {
  private static final ClassValue<Boolean> ANSWERS_USER =
      Wrappers.overriding(Set.of("getUserPrincipal", "getRemoteUser", "isUserInRole"), Names.of());

  private LateWrappers() {}

  /**
   * Tells whether a request is or wraps the {@link WatchedRequest}, and any session that it returns
   * is watched too.
   */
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

  /**
   * Returns a digest of the user. For a user without a name it returns a random value, so that no
   * other request has the same key.
   */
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
