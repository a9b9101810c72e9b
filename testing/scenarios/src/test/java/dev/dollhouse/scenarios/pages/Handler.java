package dev.dollhouse.scenarios.pages;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.springframework.web.util.WebUtils;

/** What a servlet does for one path. */
@FunctionalInterface
interface Handler {
  void handle(HttpServletRequest request, HttpServletResponse response) throws Exception;

  static void html(HttpServletResponse response, Object text) throws IOException {
    response.setContentType("text/html;charset=UTF-8");
    response.getWriter().print(text);
  }

  /** Writes a page with what the function reads from the request. */
  static Handler showing(Function<HttpServletRequest, ?> text) {
    return (request, response) -> html(response, text.apply(request));
  }

  /** Takes a step, and then writes "Hello". */
  static Handler helloAfter(Handler step) {
    return (request, response) -> {
      step.handle(request, response);
      html(response, "Hello");
    };
  }

  static Handler hello() {
    return showing(request -> "Hello");
  }

  /** Writes the number of this render, from 1, after the step. */
  static Handler counting(Handler step) {
    var renders = new AtomicInteger();
    return (request, response) -> {
      step.handle(request, response);
      html(response, renders.incrementAndGet());
    };
  }

  static Handler counting() {
    return counting((request, response) -> {});
  }

  /** Adds a header that is given as a line, such as {@code Vary: *}. */
  static Handler header(String line) {
    int colon = line.indexOf(':');
    return (request, response) ->
        response.addHeader(line.substring(0, colon), line.substring(colon + 1).strip());
  }

  /** Shows the value of a cookie. Its class does not hold the name, as a test's would. */
  static Handler cookie(String name) {
    return (request, response) -> {
      Cookie cookie = WebUtils.getCookie(request, name);
      html(response, cookie == null ? "none" : cookie.getValue());
    };
  }

  static Handler forwardTo(String path) {
    return (request, response) -> request.getRequestDispatcher(path).forward(request, response);
  }
}
