package dev.dollhouse.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import dev.dollhouse.internal.block.Cause;
import dev.dollhouse.internal.block.VisitorSettings;
import dev.dollhouse.internal.key.Names;
import dev.dollhouse.internal.store.Input;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a visitor who has no principal is really a guest. An unknown cookie, a sign-in
 * header, a client certificate or data in the session may each identify the visitor.
 */
final class Guests {

  /**
   * Session attributes that frameworks keep for themselves. A page is the same with or without
   * them.
   */
  private static final Names FRAMEWORK_SESSION_ATTRIBUTES =
      Names.of(
          "org.springframework.security.web.csrf.HttpSessionCsrfTokenRepository.CSRF_TOKEN",
          "org.springframework.web.util.WebUtils.MUTEX",
          "_csrf");

  private static final Names HARMLESS_SESSION_ATTRIBUTES =
      Names.of(
          "SPRING_SECURITY_SAVED_REQUEST",
          "org.springframework.web.servlet.i18n.*",
          "jakarta.servlet.jsp.jstl.fmt.*");

  private static final Splitter COOKIE_LINE = Splitter.onPattern("[=;]").limit(3).trimResults();

  private @Nullable List<Object> sent;

  /** Returns whatever may identify the visitor: nothing for a guest. */
  List<Object> credentials(HttpServletRequest request, VisitorSettings visitors) {
    if (sent == null) {
      sent = sentCredentials(request, visitors);
    }
    Object sessionId =
        Getter.ofSession(
            request,
            session -> dataIn(session, visitors).findAny().isEmpty() ? null : session.getId());
    return sessionId == null ? sent : List.of(sent, sessionId);
  }

  /**
   * Returns why the visitor may not be a guest, or null for a guest. It gives names only, and no
   * values.
   */
  @Nullable Obstacle whyNot(HttpServletRequest request, VisitorSettings visitors) {
    if (credentials(request, visitors).isEmpty()) {
      return null;
    }
    List<String> details = new ArrayList<>();
    List<Cause> causes = new ArrayList<>();
    for (Object credential : requireNonNull(sent)) {
      List<?> parts = (List<?>) credential;
      if (!(parts.get(1) instanceof String name)) {
        return Obstacle.expected("a client certificate");
      }
      details.add(parts.get(0) + " " + name);
      causes.add(parts.get(0).equals("cookie") ? Cause.cookie(name) : Cause.credential(name));
    }
    List<String> data = new ArrayList<>();
    var unused =
        Getter.ofSession(
            request, session -> data.addAll(dataIn(session, visitors).sorted().toList()));
    data.stream().map(Cause::sessionAttribute).distinct().forEach(causes::add);
    details.add("the session holds data: " + String.join(", ", data));
    return new Obstacle(details.get(0), causes);
  }

  /** Returns the names of the session's attributes that may identify the visitor. */
  private static Stream<String> dataIn(HttpSession session, VisitorSettings visitors) {
    return Getter.list(session.getAttributeNames()).stream()
        .filter(name -> !isHarmlessAttribute(name, visitors));
  }

  /** Tells whether a {@code Set-Cookie} line sets a harmless cookie or the session's cookie. */
  boolean isHarmless(String line, HttpServletRequest request, VisitorSettings visitors) {
    List<String> parts = COOKIE_LINE.splitToList(line + "=;");
    Object id = Getter.ofSession(request, HttpSession::getId);
    return CookieNames.isHarmless(parts.get(0), visitors)
        || (id instanceof String own
            && (parts.get(1).startsWith(own) || isOfSession(parts.get(1), own)));
  }

  private List<Object> sentCredentials(HttpServletRequest request, VisitorSettings visitors) {
    List<Object> found =
        new ArrayList<>(cookies(request, name -> !CookieNames.isHarmless(name, visitors)));
    for (String name : Getter.list(request.getHeaderNames())) {
      if (HeaderNames.signsIn(name) && !visitors.ignores("header:", name)) {
        found.add(
            List.of(
                "header", name.toLowerCase(Locale.ROOT), Getter.list(request.getHeaders(name))));
      }
    }
    if (request.getAttribute("jakarta.servlet.request.X509Certificate")
            instanceof X509Certificate[] chain
        && chain.length > 0) {
      found.add(List.of("certificate", chain[0].getSignature()));
    }
    return found;
  }

  /**
   * Returns the cookies that the application may depend on: all but other services' cookies and the
   * session's.
   */
  static List<List<String>> ownCookies(HttpServletRequest request, VisitorSettings visitors) {
    return cookies(
        request,
        name -> CookieNames.isChoice(name, visitors) || !CookieNames.isHarmless(name, visitors));
  }

  /**
   * Returns the cookies with matching names. The session's cookie is left out, since a session is
   * judged by its content.
   */
  private static List<List<String>> cookies(HttpServletRequest request, Predicate<String> names) {
    List<List<String>> own = new ArrayList<>(0);
    for (Cookie cookie : Getter.list(request.getCookies())) {
      if (names.test(cookie.getName())
          && !isOfSession(cookie.getValue(), request.getRequestedSessionId())) {
        own.add(List.of("cookie", cookie.getName(), requireNonNullElse(cookie.getValue(), "")));
      }
    }
    return own;
  }

  /**
   * Recognizes the session's cookie by its value, which is the id. Spring Session writes the id in
   * Base64.
   */
  private static boolean isOfSession(@Nullable String value, @Nullable String id) {
    return id != null
        && (id.equals(value)
            || Base64.getEncoder().encodeToString(id.getBytes(UTF_8)).equals(value));
  }

  /**
   * Returns the input that a narrowed key must hold once the application has read this one, or null
   * if it need hold none.
   */
  static @Nullable Input narrowingFor(Input input, VisitorSettings visitors) {
    return switch (input.kind()) {
      case HEADER ->
          input.name().equals("cookie")
              ? Getter.OWN_COOKIES.input
              : HeaderNames.isTracing(input.name()) ? null : input;
      case COOKIE -> input;
      case SESSION_ATTRIBUTE -> isHarmlessAttribute(input.name(), visitors) ? null : input;
      case REQUEST ->
          switch (Getter.valueOf(input.name())) {
            case COOKIES, COOKIE_NAMES -> Getter.OWN_COOKIES.input;
            case CLIENT_ADDRESS, LOCALE, LOCALES, SESSION_NAMES -> input;
            default -> null;
          };
      default -> null;
    };
  }

  /**
   * Returns the names of the attributes in a guest's session that a page could show, or null if
   * there are none.
   */
  static @Nullable Object choicesInSession(HttpServletRequest request) {
    return Getter.ofSession(
        request,
        session -> {
          List<String> names =
              Getter.list(session.getAttributeNames()).stream()
                  .filter(
                      name ->
                          !FRAMEWORK_SESSION_ATTRIBUTES.has(name)
                              && !FrameworkAttributes.matches(name))
                  .sorted()
                  .toList();
          return names.isEmpty() ? null : names;
        });
  }

  static boolean isHarmlessAttribute(String name, VisitorSettings visitors) {
    return FRAMEWORK_SESSION_ATTRIBUTES.has(name)
        || HARMLESS_SESSION_ATTRIBUTES.has(name)
        || Names.matches(visitors.guestSessionAttributes(), name);
  }
}
