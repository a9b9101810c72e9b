package dev.dollhouse.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import dev.dollhouse.internal.block.VisitorSettings;
import dev.dollhouse.internal.store.Input;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Tells a guest from a visitor who may be somebody, although no principal says so. */
final class Guests {
  private static final Names HARMLESS_COOKIES =
      Names.of(
          // Analytics
          "_ga",
          "_ga_*",
          "_gid",
          "_gat",
          "_gat_*",
          "_gac_*",
          "_gcl_*",
          "__utm*",
          "__gads",
          "__gpi",
          "_fbp",
          "_fbc",
          "_hj*",
          "_pk_*",
          "_clck",
          "_clsk",
          "_uetsid",
          "_uetvid",
          "__hstc",
          "__hssc",
          "__hssrc",
          "hubspotutk",
          "ajs_anonymous_id",
          // Consent
          "OptanonConsent",
          "OptanonAlertBoxClosed",
          "CookieConsent",
          "cookieconsent_*",
          "cookieyes-consent",
          "euconsent*",
          // Load balancers and proxies
          "AWSALB",
          "AWSALBCORS",
          "AWSALBTG*",
          "AWSELB",
          "AWSELBCORS",
          "ARRAffinity*",
          "BIGipServer*",
          "GCLB",
          "INGRESSCOOKIE",
          "ROUTEID",
          "SERVERID",
          "__cf_bm",
          "__cflb",
          "_cfuvid",
          "cf_clearance",
          // CSRF and locale
          "XSRF-TOKEN",
          "org.springframework.web.servlet.i18n.*");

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

  private static final Names SIGN_IN_HEADERS =
      Names.of(
          "authorization",
          "proxy-authorization",
          "remote-user",
          "remote_user",
          "sm_user",
          "iv-user",
          "oam_remote_user",
          "oidc_claim_sub",
          "x-user",
          "x-user-*",
          "x-username",
          "x-remote-user",
          "x-api-key",
          "x-auth-*",
          "x-webauth-user",
          "x-forwarded-user",
          "x-forwarded-email",
          "x-forwarded-preferred-username",
          "x-forwarded-client-cert",
          "ssl-client-cert",
          "x-amzn-oidc-identity",
          "x-goog-authenticated-user-*",
          "x-ms-client-principal*",
          "cf-access-authenticated-user-email",
          "x-authentik-username");

  /** Headers that differ on every request and say nothing about its answer. */
  private static final Names TRACING_HEADERS =
      Names.of(
          "traceparent",
          "tracestate",
          "baggage",
          "b3",
          "x-b3-*",
          "x-request-id",
          "x-correlation-id",
          "x-amzn-trace-id",
          "x-cloud-trace-context",
          "x-datadog-*",
          "sentry-trace",
          "cf-ray",
          "x-request-start");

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
            session ->
                Getter.list(session.getAttributeNames()).stream()
                        .allMatch(name -> isHarmlessAttribute(name, visitors))
                    ? null
                    : session.getId());
    return sessionId == null ? sent : List.of(sent, sessionId);
  }

  /** Names the first thing that may identify the visitor, or returns null for a guest. */
  @Nullable String whyNot(HttpServletRequest request, VisitorSettings visitors) {
    if (credentials(request, visitors).isEmpty()) {
      return null;
    } else if (requireNonNull(sent).isEmpty()) {
      return "the session holds data";
    }
    List<?> first = (List<?>) sent.get(0);
    return first.get(1) instanceof String name ? first.get(0) + " " + name : "a client certificate";
  }

  /** Tells whether a {@code Set-Cookie} line is of a harmless cookie or of the session. */
  boolean isHarmless(String line, HttpServletRequest request, VisitorSettings visitors) {
    List<String> parts = COOKIE_LINE.splitToList(line + "=;");
    Object id = Getter.ofSession(request, HttpSession::getId);
    return isHarmlessCookie(parts.get(0), visitors)
        || (id instanceof String own
            && (parts.get(1).startsWith(own) || isOfSession(parts.get(1), own)));
  }

  private static boolean isHarmlessCookie(String name, VisitorSettings visitors) {
    return HARMLESS_COOKIES.has(name) || Names.matches(visitors.guestCookies(), name);
  }

  static boolean isTracing(String header) {
    return TRACING_HEADERS.has(header);
  }

  private List<Object> sentCredentials(HttpServletRequest request, VisitorSettings visitors) {
    List<Object> found = new ArrayList<>(cookies(request, visitors));
    for (String name : Getter.list(request.getHeaderNames())) {
      if (SIGN_IN_HEADERS.has(name)) {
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
   * Returns the cookies that are neither harmless nor the session's, which is judged by its
   * content.
   */
  List<List<String>> cookies(HttpServletRequest request, VisitorSettings visitors) {
    List<List<String>> own = new ArrayList<>(0);
    for (Cookie cookie : Getter.list(request.getCookies())) {
      if (!isHarmlessCookie(cookie.getName(), visitors)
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
              : isTracing(input.name()) ? null : input;
      case SESSION_ATTRIBUTE -> isHarmlessAttribute(input.name(), visitors) ? null : input;
      case REQUEST ->
          switch (Getter.valueOf(input.name())) {
            case COOKIES -> Getter.OWN_COOKIES.input;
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
