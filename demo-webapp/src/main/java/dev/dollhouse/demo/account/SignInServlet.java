package dev.dollhouse.demo.account;

import dev.dollhouse.demo.web.Parameters;
import dev.dollhouse.demo.web.Views;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The sign-in form. The rest of its path says where to go afterwards: {@code /sign-in/products/42}
 * leads to that product, and {@code /sign-in} to the front page.
 */
public final class SignInServlet extends HttpServlet {
  static final String PATH = "/sign-in";

  private static final Pattern DESTINATION =
      Pattern.compile("/cart|/products/[0-9]+|/admin/(controls|(products|reviews)/[0-9]+)");

  private final Views views;

  public SignInServlet(Views views) {
    this.views = views;
  }

  /** Sends a guest to the form, and from there to a path in the shop. */
  public static void ask(
      String destination, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    response.sendRedirect(request.getContextPath() + PATH + knownOr(destination, ""));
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
    Account account = Account.named(Parameters.text(request, "name")).orElse(null);
    if (account == null || !account.password().equals(request.getParameter("password"))) {
      refuse(
          HttpServletResponse.SC_BAD_REQUEST,
          "That name and password do not match. Try one of the accounts below.",
          request,
          response);
      return;
    }
    // If this user is signed in already, the form was sent twice and there is nothing left to do.
    if (!account.name().equals(request.getRemoteUser())) {
      if (!new SessionToken(request).wasSubmitted()) {
        refuse(
            HttpServletResponse.SC_FORBIDDEN,
            "That form had expired. Enter your password again.",
            request,
            response);
        return;
      }
      // A new session, so that an id or a token known before signing in is worthless after it.
      Sessions.end(request);
      request.getSession().setAttribute(AccountFilter.SESSION_ATTRIBUTE, account.name());
    }
    response.sendRedirect(request.getContextPath() + knownOr(request.getPathInfo(), "/"));
  }

  private void refuse(
      int status, String reason, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    response.setStatus(status);
    request.setAttribute("refusal", reason);
    request.setAttribute("refusedName", Parameters.text(request, "name"));
    doGet(request, response);
  }

  /** Accepts only the shop's own pages, so that a link cannot redirect a visitor elsewhere. */
  private static String knownOr(@Nullable String destination, String otherwise) {
    return destination != null && DESTINATION.matcher(destination).matches()
        ? destination
        : otherwise;
  }
}
