package dev.dollhouse.demo.cart;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;

/** Gives templates the session's cart as {@code cart}. A guest has none, and needs no session. */
public final class CartFilter extends HttpFilter {
  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    if (request.getUserPrincipal() != null) {
      HttpSession session = request.getSession();
      if (session.getAttribute(Cart.NAME) == null) {
        session.setAttribute(Cart.NAME, new Cart());
      }
      request.setAttribute(Cart.NAME, session.getAttribute(Cart.NAME));
    }
    chain.doFilter(request, response);
  }
}
