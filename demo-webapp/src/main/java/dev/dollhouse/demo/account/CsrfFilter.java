package dev.dollhouse.demo.account;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Gives templates the token as {@code _csrf}, and refuses a POST that does not send it back. */
public final class CsrfFilter extends HttpFilter {
  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    SessionToken token = new SessionToken(request);
    request.setAttribute(SessionToken.NAME, token);
    if (request.getMethod().equals("POST") && !token.wasSubmitted()) {
      response.sendError(
          HttpServletResponse.SC_FORBIDDEN, "That form has expired. Reload it and try again.");
    } else {
      chain.doFilter(request, response);
    }
  }
}
