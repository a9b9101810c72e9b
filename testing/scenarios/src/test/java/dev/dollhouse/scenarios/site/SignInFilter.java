package dev.dollhouse.scenarios.site;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.Principal;
import java.util.function.Function;

/** Answers who the user is without asking the request that it wraps, as security filters do. */
public final class SignInFilter extends HttpFilter {
  private final Function<HttpServletRequest, Login> logins;

  /**
   * Creates the filter.
   *
   * @param logins gives a request's user, or null for a visitor who is not signed in
   */
  public SignInFilter(Function<HttpServletRequest, Login> logins) {
    this.logins = logins;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    Login login = logins.apply(request);
    var signedIn =
        new HttpServletRequestWrapper(request) {
          @Override
          public Principal getUserPrincipal() {
            return login;
          }

          @Override
          public String getRemoteUser() {
            return login == null ? null : login.getName();
          }

          @Override
          public boolean isUserInRole(String role) {
            return login != null && login.hasRole(role);
          }
        };
    chain.doFilter(signedIn, response);
  }
}
