package dev.dollhouse.demo.cart;

import dev.dollhouse.demo.account.Account;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;

/** Gives templates the user's {@code cart} and {@code rewards}. A guest has neither. */
public final class CartFilter extends HttpFilter {
  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    if (request.getUserPrincipal() instanceof Account account) {
      HttpSession session = request.getSession();
      if (session.getAttribute(Cart.NAME) == null) {
        session.setAttribute(Cart.NAME, new Cart());
      }
      Cart cart = (Cart) session.getAttribute(Cart.NAME);
      request.setAttribute(Cart.NAME, cart);
      request.setAttribute("rewards", new Rewards(account, cart));
    }
    chain.doFilter(request, response);
  }
}
