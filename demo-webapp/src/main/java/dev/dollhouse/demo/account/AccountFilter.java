package dev.dollhouse.demo.account;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.security.Principal;

/** Makes the session's account the request's principal, which is where Dollhouse finds the user. */
public final class AccountFilter extends HttpFilter {
  static final String SESSION_ATTRIBUTE = "account";

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    HttpSession session = request.getSession(false);
    Account account =
        session != null && session.getAttribute(SESSION_ATTRIBUTE) instanceof String name
            ? Account.named(name).orElse(null)
            : null;
    if (account == null) {
      chain.doFilter(request, response);
      return;
    }
    if (!request.getServletPath().startsWith("/assets/")) {
      // Otherwise the browser keeps the page, and Back shows it to whoever comes after sign-out.
      response.setHeader("Cache-Control", "no-store");
    }
    chain.doFilter(new SignedInRequest(request, account), response);
  }

  private static final class SignedInRequest extends HttpServletRequestWrapper {
    private final Account account;

    SignedInRequest(HttpServletRequest request, Account account) {
      super(request);
      this.account = account;
    }

    @Override
    public Principal getUserPrincipal() {
      return account;
    }

    @Override
    public String getRemoteUser() {
      return account.name();
    }

    @Override
    public boolean isUserInRole(String role) {
      return account.role().equals(role);
    }
  }
}
