package dev.dollhouse.demo.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.security.MessageDigest;
import java.util.UUID;

/** The session's CSRF token. It is made on first use, so a page without a form needs no session. */
final class SessionToken implements CsrfToken {
  /** The name of the request attribute, the session attribute and the form field. */
  static final String NAME = "_csrf";

  private final HttpServletRequest request;

  SessionToken(HttpServletRequest request) {
    this.request = request;
  }

  @Override
  public String getToken() {
    HttpSession session = request.getSession();
    if (session.getAttribute(NAME) instanceof String token) {
      return token;
    }
    String token = UUID.randomUUID().toString();
    session.setAttribute(NAME, token);
    return token;
  }

  boolean wasSubmitted() {
    HttpSession session = request.getSession(false);
    String submitted = request.getParameter(NAME);
    return session != null
        && submitted != null
        && session.getAttribute(NAME) instanceof String token
        && MessageDigest.isEqual(token.getBytes(UTF_8), submitted.getBytes(UTF_8));
  }
}
