package dev.dollhouse.demo.account;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Ends the session, unless it has ended already, and leads to the front page. */
public final class SignOutServlet extends HttpServlet {
  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (request.getUserPrincipal() != null) {
      Sessions.end(request);
    }
    response.sendRedirect(request.getContextPath() + "/");
  }
}
