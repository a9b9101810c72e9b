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

/** Tells a guest from a visitor who may be somebody, although no principal says so. */
final class Guests {

  /** What frameworks keep in a session for themselves, and no page depends on having. */
  private static final Names SESSION_FIXTURES =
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

  /** Names what may identify the visitor, or returns null for a guest. */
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

  /** Tells whether a {@code Set-Cookie} line is of a harmless cookie or of the session. */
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
   * Returns the cookies that the application may go by: all but those of other services and the
   * session's.
   */
  static List<List<String>> ownCookies(HttpServletRequest request, VisitorSettings visitors) {
    return cookies(
        request,
        name -> CookieNames.isChoice(name, visitors) || !CookieNames.isHarmless(name, visitors));
  }

  /** Leaves the session's cookie out, since a session is judged by its content. */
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

  /** Knows the cookie by its value, which Spring Session writes in Base64. */
  private static boolean isOfSession(@Nullable String value, @Nullable String id) {
    return id != null
        && (id.equals(value)
            || Base64.getEncoder().encodeToString(id.getBytes(UTF_8)).equals(value));
  }

  /** Returns what a narrowed key must hold when the application has read the input. */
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

  /** Names what a guest's session holds that a page could show, or returns null for nothing. */
  static @Nullable Object choicesInSession(HttpServletRequest request) {
    return Getter.ofSession(
        request,
        session -> {
          List<String> names =
              Getter.list(session.getAttributeNames()).stream()
                  .filter(name -> !SESSION_FIXTURES.has(name) && !FrameworkAttributes.matches(name))
                  .sorted()
                  .toList();
          return names.isEmpty() ? null : names;
        });
  }

  static boolean isHarmlessAttribute(String name, VisitorSettings visitors) {
    return SESSION_FIXTURES.has(name)
        || HARMLESS_SESSION_ATTRIBUTES.has(name)
        || Names.matches(visitors.guestSessionAttributes(), name);
  }
}
