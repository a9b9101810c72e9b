package dev.dollhouse.demo.account;

import dev.dollhouse.demo.web.Parameters;
import dev.dollhouse.demo.web.Views;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** The sign-in form. */
public final class SignInServlet extends HttpServlet {
  private final Views views;

  public SignInServlet(Views views) {
    this.views = views;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    request.setAttribute("accounts", Account.ALL);
    views.render("sign-in", request, response);
  }

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String name = Parameters.text(request, "name");
    Account account = Account.named(name).orElse(null);
    if (account == null || !account.password().equals(request.getParameter("password"))) {
      response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
      request.setAttribute("refusedName", name);
      doGet(request, response);
      return;
    }
    // A new session, so that an id or a token known before signing in is worthless after it.
    request.getSession().invalidate();
    request.getSession().setAttribute(AccountFilter.SESSION_ATTRIBUTE, account.name());
    response.sendRedirect(request.getContextPath() + "/");
  }
}
