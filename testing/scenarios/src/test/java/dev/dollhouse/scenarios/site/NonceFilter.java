package dev.dollhouse.scenarios.site;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.UUID;

/** Gives each response a content security policy, and its view the nonce as {@code cspNonce}. */
final class NonceFilter extends HttpFilter {
  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    String nonce = UUID.randomUUID().toString();
    request.setAttribute("cspNonce", nonce);
    response.setHeader("Content-Security-Policy", "script-src 'nonce-" + nonce + "'");
    chain.doFilter(request, response);
  }
}
