package dev.dollhouse.demo.web;

import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** The page that the container shows for every error. */
public final class ErrorServlet extends HttpServlet {
  private final Views views;

  public ErrorServlet(Views views) {
    this.views = views;
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    int status =
        request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer code
            ? code
            : HttpServletResponse.SC_NOT_FOUND;
    response.setStatus(status);
    request.setAttribute("status", status);
    request.setAttribute(
        "message",
        switch (status) {
          case HttpServletResponse.SC_NOT_FOUND -> "There is no such room in this house.";
          case HttpServletResponse.SC_FORBIDDEN ->
              request.getAttribute(RequestDispatcher.ERROR_MESSAGE);
          default -> "The shop could not answer that request.";
        });
    views.render("error", request, response);
  }
}
