package dev.dollhouse.scenarios.jsp;

import dev.dollhouse.scenarios.site.Probe;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.jsp.PageContext;
import java.util.Objects;

/** The {@code site:} functions of pages. */
public final class SiteFunctions {
  private SiteFunctions() {}

  public static int render(PageContext page, String body) throws Exception {
    return Probe.of(page.getServletContext()).render(body);
  }

  public static Object see(PageContext page, Object value) {
    return Probe.of(page.getServletContext()).see(value);
  }

  /** Returns the user's name, or "guest". */
  public static String user(PageContext page) {
    var request = (HttpServletRequest) page.getRequest();
    return Objects.requireNonNullElse(request.getRemoteUser(), "guest");
  }

  public static String addCookie(PageContext page, String name, String value) {
    ((HttpServletResponse) page.getResponse()).addCookie(new Cookie(name, value));
    return "";
  }
}
