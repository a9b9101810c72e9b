package dev.dollhouse.scenarios.site;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;

/** Puts its parameters in the visitor's session. */
final class SessionServlet extends HttpServlet {
  static final String PATH = "/session";

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response) {
    HttpSession session = request.getSession();
    request.getParameterMap().forEach((name, values) -> session.setAttribute(name, values[0]));
  }
}
