package dev.dollhouse.internal.web;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hides from the application all that is left out of a page's key, so that none of it can end up in
 * the page: tracking parameters, harmless cookies, tracing headers, conditions, and the headers
 * that it could find only by listing them all.
 */
final class PageRequest extends HttpServletRequestWrapper {
  private static final Names TRACKING =
      Names.of(
          "utm_*",
          "gclid",
          "gclsrc",
          "gad_*",
          "gbraid",
          "wbraid",
          "dclid",
          "srsltid",
          "_ga",
          "_gl",
          "fbclid",
          "igshid",
          "msclkid",
          "ttclid",
          "twclid",
          "li_fat_id",
          "yclid",
          "mc_cid",
          "mc_eid",
          "mkt_tok",
          "_hsenc",
          "_hsmi",
          "pk_campaign",
          "pk_kwd",
          "mtm_*");

  /**
   * Harmless, but it chooses the language, so the application keeps it and the page is keyed by it.
   */
  private static final Names LOCALE_COOKIES = Names.of("org.springframework.web.servlet.i18n.*");

  /** Browsers ask for a page in the same way but for the image formats, so all are shown as one. */
  private static final String ANY_BROWSER =
      "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";

  private static final Pattern BROWSER_ACCEPT =
      Pattern.compile(
          "text/html,application/xhtml\\+xml,application/xml;q=0\\.9,(image/[\\w+]++,){0,9}\\*/\\*;q=0\\.8(,application/signed-exchange[^,]*+)?");

  private final ServletExchange exchange;
  private final @Nullable String query;

  /** The headers asked for by name, which are in the key and so may be listed. */
  private @Nullable Set<String> asked;

  PageRequest(HttpServletRequest request, ServletExchange exchange) {
    super(request);
    this.exchange = exchange;
    this.query = withoutTracking(exchange.query);
  }

  static boolean hides(String header) {
    return header.equalsIgnoreCase("If-None-Match")
        || header.equalsIgnoreCase("If-Modified-Since")
        || Guests.isTracing(header);
  }

  private static @Nullable String withoutTracking(@Nullable String query) {
    if (query == null || pairs(query).noneMatch(pair -> isTracking(nameOf(pair)))) {
      return query;
    }
    return Strings.emptyToNull(
        pairs(query).filter(pair -> !isTracking(nameOf(pair))).collect(Collectors.joining("&")));
  }

  private static Stream<String> pairs(String query) {
    return Splitter.on('&').splitToStream(query);
  }

  /**
   * Leaves the name encoded: one that is spelled oddly stays in the key, and is hidden all the
   * same.
   */
  private static String nameOf(String pair) {
    return pair.indexOf('=') < 0 ? pair : pair.substring(0, pair.indexOf('='));
  }

  private static boolean isTracking(String parameter) {
    return TRACKING.has(parameter);
  }

  /** Returns the name of a parameter that is not among the allowed ones, or null. */
  @Nullable String parameterOutside(Set<String> allowed) {
    return query == null
        ? null
        : getParameterMap().keySet().stream()
            .filter(name -> !allowed.contains(name))
            .findFirst()
            .orElse(null);
  }

  @Override
  public @Nullable String getQueryString() {
    // In a forward, Tomcat changes the request underneath this one.
    return withoutTracking(super.getQueryString());
  }

  @Nullable String keyedQuery() {
    return query;
  }

  @Override
  public @Nullable Object getAttribute(String name) {
    Object value = super.getAttribute(name);
    return value instanceof String text && name.endsWith(".query_string")
        ? withoutTracking(text)
        : value;
  }

  @Override
  public @Nullable String getParameter(String name) {
    return isTracking(name) ? null : super.getParameter(name);
  }

  @Override
  public String @Nullable [] getParameterValues(String name) {
    return isTracking(name) ? null : super.getParameterValues(name);
  }

  @Override
  public Map<String, String[]> getParameterMap() {
    return Collections.unmodifiableMap(
        Maps.filterKeys(super.getParameterMap(), name -> !isTracking(name)));
  }

  @Override
  public Enumeration<String> getParameterNames() {
    return Collections.enumeration(getParameterMap().keySet());
  }

  @Override
  public Cookie @Nullable [] getCookies() {
    Cookie[] shown =
        Getter.list(super.getCookies()).stream()
            .filter(cookie -> LOCALE_COOKIES.has(cookie.getName()))
            .toArray(Cookie[]::new);
    return shown.length == 0 ? null : shown;
  }

  private boolean isBrowserAccept(String header) {
    String value = header.equalsIgnoreCase("Accept") ? super.getHeader(header) : null;
    return value != null && BROWSER_ACCEPT.matcher(value).matches();
  }

  /** Notes a read by name, and tells whether the header is shown as it was sent. */
  private boolean shows(String header) {
    if (hides(header) || header.equalsIgnoreCase("Cookie")) {
      return false;
    } else if (exchange.state.recording() != null) {
      asked = asked != null ? asked : new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      asked.add(header);
    }
    return true;
  }

  @Override
  public @Nullable String getHeader(String name) {
    return !shows(name) ? null : isBrowserAccept(name) ? ANY_BROWSER : super.getHeader(name);
  }

  @Override
  public @Nullable Enumeration<String> getHeaders(String name) {
    return !shows(name)
        ? Collections.emptyEnumeration()
        : isBrowserAccept(name)
            ? Collections.enumeration(List.of(ANY_BROWSER))
            : super.getHeaders(name);
  }

  @Override
  public long getDateHeader(String name) {
    return shows(name) ? super.getDateHeader(name) : -1;
  }

  @Override
  public int getIntHeader(String name) {
    return shows(name) ? super.getIntHeader(name) : -1;
  }

  @Override
  public Enumeration<String> getHeaderNames() {
    Set<String> known = requireNonNullElse(asked, Set.of());
    return Collections.enumeration(
        Getter.list(super.getHeaderNames()).stream()
            .filter(name -> name.equalsIgnoreCase("Host") || known.contains(name))
            .toList());
  }

  /** Lets the page know before the application goes on in another thread. */
  private void goesAsync() {
    PageRender render = exchange.page;
    if (render != null) {
      render.goesAsync();
    }
  }

  @Override
  public AsyncContext startAsync() {
    goesAsync();
    return super.startAsync();
  }

  @Override
  public AsyncContext startAsync(ServletRequest request, ServletResponse response) {
    goesAsync();
    return super.startAsync(request, response);
  }
}
