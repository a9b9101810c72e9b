package dev.dollhouse.demo.account;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;

/** What signing in and signing out both do to the session. */
final class Sessions {
  private Sessions() {}

  /** Ends the request's session, if it has one. */
  static void end(HttpServletRequest request) {
    HttpSession session = request.getSession(false);
    try {
      if (session != null) {
        session.invalidate();
      }
    } catch (IllegalStateException alreadyEnded) {
      // The form was sent twice, and the other request was quicker.
    }
  }
}
