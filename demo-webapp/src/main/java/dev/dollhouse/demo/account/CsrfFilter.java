package dev.dollhouse.demo.account;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/**
 * Gives templates the token as {@code _csrf}, and refuses a signed-in user's POST that does not
 * send it back. A guest can do nothing but sign in, and {@link SignInServlet} checks that form's
 * token itself. So a form from a session that has ended leads to the sign-in page and not to an
 * error.
 */
public final class CsrfFilter extends HttpFilter {
  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    SessionToken token = new SessionToken(request);
    request.setAttribute(SessionToken.NAME, token);
    boolean needsToken =
        request.getMethod().equals("POST")
            && request.getUserPrincipal() != null
            && !request.getServletPath().equals(SignInServlet.PATH);
    if (needsToken && !token.wasSubmitted()) {
      response.sendError(
          HttpServletResponse.SC_FORBIDDEN, "That form has expired. Reload it and try again.");
    } else {
      chain.doFilter(request, response);
    }
  }
}
