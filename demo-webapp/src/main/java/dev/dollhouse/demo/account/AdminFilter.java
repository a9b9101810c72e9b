package dev.dollhouse.demo.account;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;

/** Lets admins through, asks guests to sign in, and refuses customers. */
public final class AdminFilter extends HttpFilter {
  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    if (request.isUserInRole("admin")) {
      chain.doFilter(request, response);
    } else if (request.getUserPrincipal() == null) {
      SignInServlet.ask(
          request.getServletPath() + Objects.toString(request.getPathInfo(), ""),
          request,
          response);
    } else {
      response.sendError(HttpServletResponse.SC_FORBIDDEN, "Only an admin may edit the shop.");
    }
  }
}
