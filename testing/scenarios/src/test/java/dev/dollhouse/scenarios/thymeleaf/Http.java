package dev.dollhouse.scenarios.thymeleaf;

import dev.dollhouse.scenarios.site.Login;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;

/** {@code #http} in templates: the request and response, which Thymeleaf itself does not expose. */
public final class Http {
  private final HttpServletRequest request;
  private final HttpServletResponse response;

  Http(HttpServletRequest request, HttpServletResponse response) {
    this.request = request;
    this.response = response;
  }

  /** Returns the user's name, or "guest". */
  public String user() {
    return Objects.requireNonNullElse(request.getRemoteUser(), "guest");
  }

  /** Returns the principal's nickname, or "guest". */
  public String nickname() {
    return request.getUserPrincipal() instanceof Login login ? login.getNickname() : "guest";
  }

  public boolean inRole(String role) {
    return request.isUserInRole(role);
  }

  public String header(String name) {
    return request.getHeader(name);
  }

  public String cookie(String name) {
    return Stream.ofNullable(request.getCookies())
        .flatMap(Arrays::stream)
        .filter(cookie -> cookie.getName().equals(name))
        .map(Cookie::getValue)
        .findFirst()
        .orElse(null);
  }

  public String path() {
    return request.getRequestURI();
  }

  public String sessionId() {
    return request.getSession().getId();
  }

  public void putInRequest(String name, String value) {
    request.setAttribute(name, value);
  }

  public void putInSession(String name, String value) {
    request.getSession().setAttribute(name, value);
  }

  public void removeFromSession(String name) {
    request.getSession().removeAttribute(name);
  }

  public void addHeader(String name, String value) {
    response.addHeader(name, value);
  }

  public void addCookie(String name, String value) {
    response.addCookie(new Cookie(name, value));
  }
}
