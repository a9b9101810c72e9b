package dev.dollhouse.demo.web;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;

/** Reads what a visitor typed into a URL or a form. */
public final class Parameters {
  private Parameters() {}

  /**
   * A parameter without its outer white space, or an empty string if it is missing. A browser sends
   * each line break as CR LF, which becomes the one character that the visitor typed.
   */
  public static String text(HttpServletRequest request, String name) {
    String value = request.getParameter(name);
    return value == null ? "" : value.replace("\r\n", "\n").strip();
  }

  /** What follows the servlet's path: {@code kitchen} in {@code /categories/kitchen}. */
  public static String slug(HttpServletRequest request) {
    String path = request.getPathInfo();
    return path == null ? "" : path.substring(1);
  }

  /** The number that follows the servlet's path: 42 in {@code /products/42}. */
  public static Optional<Integer> id(HttpServletRequest request) {
    return positive(slug(request));
  }

  /** A parameter that counts from 1, and is 1 if it is missing, such as a page number. */
  public static Optional<Integer> ordinal(HttpServletRequest request, String name) {
    String asked = text(request, name);
    return asked.isEmpty() ? Optional.of(1) : positive(asked);
  }

  /** The number that the text spells, if it is a whole number from 1 up. */
  public static Optional<Integer> positive(String text) {
    return text.matches("[1-9][0-9]{0,8}") ? Optional.of(Integer.valueOf(text)) : Optional.empty();
  }
}
