package dev.dollhouse.internal.web;

import dev.dollhouse.internal.store.Input;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The getters of a request and its session that take no argument. Each is an {@link Input} of the
 * kind {@code REQUEST}, named as its constant is, and can be read again on a later request.
 */
@SuppressWarnings("ImmutableEnumChecker")
enum Getter {
  URL(exchange -> Arrays.asList(exchange.path, exchange.query)),
  PATH(exchange -> exchange.path),
  HOST(request(HttpServletRequest::getServerName)),
  REQUEST_URI(request(HttpServletRequest::getRequestURI)),
  QUERY(request(HttpServletRequest::getQueryString)),
  MAPPING(request(each -> Arrays.asList(each.getServletPath(), each.getPathInfo()))),
  METHOD(request(HttpServletRequest::getMethod)),
  PROTOCOL(request(HttpServletRequest::getProtocol)),
  DISPATCHER_TYPE(request(HttpServletRequest::getDispatcherType)),
  REQUEST_ID(request(HttpServletRequest::getRequestId)),
  AUTH_TYPE(request(HttpServletRequest::getAuthType)),
  ENCODING(request(HttpServletRequest::getCharacterEncoding)),
  LOCALE(request(HttpServletRequest::getLocale)),
  LOCALES(request(each -> list(each.getLocales()))),
  PARAMETERS(request(each -> new LinkedHashMap<>(each.getParameterMap()))),
  HEADER_NAMES(request(each -> list(each.getHeaderNames()))),
  /** Marks that code has listed the headers, and may look for any of them in that list. */
  ALL_HEADERS(exchange -> null),
  ATTRIBUTE_NAMES(request(each -> new TreeSet<>(list(each.getAttributeNames())))),
  COOKIES(
      request(
          each ->
              cookies(each)
                  .map(cookie -> Arrays.asList(cookie.getName(), cookie.getValue()))
                  .toList())),
  COOKIE_NAMES(request(each -> cookies(each).map(Cookie::getName).toList())),
  /** The cookies that are not another service's. */
  OWN_COOKIES(exchange -> Guests.ownCookies(exchange.request(), exchange.visitors())),
  CLIENT_ADDRESS(request(HttpServletRequest::getRemoteAddr)),
  CLIENT_PORT(request(HttpServletRequest::getRemotePort)),
  SERVER_ADDRESS(request(each -> Arrays.asList(each.getLocalAddr(), each.getLocalPort()))),
  REQUESTED_SESSION(
      request(
          each ->
              Arrays.asList(
                  each.getRequestedSessionId(),
                  each.isRequestedSessionIdValid(),
                  each.isRequestedSessionIdFromCookie()))),
  HAS_SESSION(request(each -> each.getSession(false) != null)),
  SESSION(session(HttpSession::getId)),
  SESSION_NAMES(session(each -> new TreeSet<>(list(each.getAttributeNames())))),
  SESSION_IS_NEW(session(HttpSession::isNew)),
  SESSION_CREATED(session(HttpSession::getCreationTime)),
  SESSION_ACCESSED(session(HttpSession::getLastAccessedTime)),
  SESSION_TIMEOUT(session(HttpSession::getMaxInactiveInterval)),
  /** Some sample links, as the application's filters rewrite them. See {@link Links}. */
  LINKS(exchange -> exchange.links.samples()),
  STATUS(exchange -> exchange.response().getStatus());

  final Input input = new Input(Input.Kind.REQUEST, name());
  private final Function<ServletExchange, @Nullable Object> reader;

  Getter(Function<ServletExchange, @Nullable Object> reader) {
    this.reader = reader;
  }

  @Nullable Object read(ServletExchange exchange) {
    return reader.apply(exchange);
  }

  /**
   * Tells whether the URL and {@code Vary} determine this value for a guest without a session, so
   * that a CDN can key by it.
   */
  boolean isKnownToCdn() {
    return switch (this) {
      case CLIENT_ADDRESS, CLIENT_PORT, SERVER_ADDRESS, REQUEST_ID, ALL_HEADERS -> false;
      default -> true;
    };
  }

  private static Function<ServletExchange, @Nullable Object> request(
      Function<HttpServletRequest, @Nullable Object> getter) {
    return exchange -> getter.apply(exchange.request());
  }

  private static Function<ServletExchange, @Nullable Object> session(
      Function<HttpSession, @Nullable Object> getter) {
    return exchange -> ofSession(exchange.request(), getter);
  }

  /**
   * Reads from the session. Returns null if there is none, or if another request has just
   * invalidated it.
   */
  static @Nullable Object ofSession(
      HttpServletRequest request, Function<HttpSession, @Nullable Object> getter) {
    HttpSession session = request.getSession(false);
    try {
      return session == null ? null : getter.apply(session);
    } catch (IllegalStateException invalidated) {
      return null;
    }
  }

  static <T> List<T> list(@Nullable Enumeration<T> values) {
    return values == null ? List.of() : Collections.list(values);
  }

  static <T> List<T> list(T @Nullable [] values) {
    return values == null ? List.of() : Arrays.asList(values);
  }

  static Stream<Cookie> cookies(HttpServletRequest request) {
    return list(request.getCookies()).stream();
  }
}
