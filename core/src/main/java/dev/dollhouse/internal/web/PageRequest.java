package dev.dollhouse.internal.web;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import dev.dollhouse.internal.block.VisitorSettings;
import dev.dollhouse.internal.key.Names;
import dev.dollhouse.internal.store.Input;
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
 * The request that the application sees while it renders a guest page. It hides whatever is left
 * out of the page's key, so that none of it can end up in the page:
 *
 * <ul>
 *   <li>tracking parameters, such as {@code utm_source}
 *   <li>tracing headers, and conditional headers such as {@code If-None-Match}
 *   <li>whatever {@code dollhouse.guest.ignore} names
 *   <li>in {@code getHeaderNames}, most of the headers that every browser sends
 * </ul>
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
   * The {@code Accept} header shown for every browser. Real ones differ only in their image
   * formats, and would each get an entry.
   */
  private static final String ANY_BROWSER =
      "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";

  private static final Pattern BROWSER_ACCEPT =
      Pattern.compile(
          "text/html,application/xhtml\\+xml,application/xml;q=0\\.9,(image/[\\w+]++,){0,9}\\*/\\*;q=0\\.8(,application/signed-exchange[^,]*+)?");

  /**
   * The common headers that stay in {@code getHeaderNames}, since code may take them from a copy of
   * all headers, such as Spring's {@code HttpHeaders}.
   */
  private static final List<String> USUALLY_WANTED =
      List.of("Accept", "Accept-Language", "Referer", "User-Agent");

  private static final String NO_ADDRESS = "0.0.0.0";

  private final ServletExchange exchange;
  private final @Nullable String query;

  /** The headers asked for by name. */
  private @Nullable Set<String> asked;

  private boolean askedForConditions;

  PageRequest(HttpServletRequest request, ServletExchange exchange) {
    super(request);
    this.exchange = exchange;
    this.query = withoutTracking(exchange.query);
  }

  boolean hides(String header) {
    return hides(header, exchange.visitors());
  }

  static boolean hides(String header, VisitorSettings visitors) {
    return Conditions.isOne(header)
        || HeaderNames.isTracing(header)
        || visitors.ignores("header:", header);
  }

  /**
   * Tells whether the application has looked for a conditional header, and so would answer with a
   * 304 itself.
   */
  boolean askedForConditions() {
    return askedForConditions;
  }

  /** Returns the headers that the application has asked for, as it spelled them. */
  Set<String> askedHeaders() {
    return requireNonNullElse(asked, Set.of());
  }

  /** Returns the sorted names of the request's headers, without the routine and the hidden ones. */
  List<String> uncommonHeaders() {
    return Getter.list(super.getHeaderNames()).stream()
        .filter(this::isUncommon)
        .map(Ascii::toLowerCase)
        .sorted()
        .toList();
  }

  private boolean isUncommon(String header) {
    return !HeaderNames.isRoutine(header) && !hides(header);
  }

  private @Nullable String withoutTracking(@Nullable String query) {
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
   * Returns a parameter's name without decoding it. So {@code utm%5Fsource} stays in the key,
   * although {@code getParameter} still hides it.
   */
  private static String nameOf(String pair) {
    return pair.indexOf('=') < 0 ? pair : pair.substring(0, pair.indexOf('='));
  }

  private boolean isTracking(String parameter) {
    return TRACKING.has(parameter) || exchange.visitors().ignores("param:", parameter);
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
            .filter(cookie -> !isIgnored(cookie))
            .toArray(Cookie[]::new);
    return shown.length == 0 ? null : shown;
  }

  private boolean isIgnored(Cookie cookie) {
    return exchange.visitors().ignores("cookie:", cookie.getName());
  }

  private boolean isCookieWithIgnored(String header) {
    return header.equalsIgnoreCase("Cookie")
        && exchange.state.unwatched(
            () -> Getter.list(super.getCookies()).stream().anyMatch(this::isIgnored));
  }

  private @Nullable String cookieHeader() {
    return Strings.emptyToNull(
        exchange.state.unwatched(
            () ->
                Getter.cookies(this)
                    .map(cookie -> cookie.getName() + '=' + cookie.getValue())
                    .collect(Collectors.joining("; "))));
  }

  boolean hidesAddress() {
    return exchange.visitors().ignores("", "address");
  }

  @Override
  public String getRemoteAddr() {
    return hidesAddress() ? NO_ADDRESS : super.getRemoteAddr();
  }

  @Override
  public String getRemoteHost() {
    return hidesAddress() ? NO_ADDRESS : super.getRemoteHost();
  }

  private boolean isBrowserAccept(String header) {
    String value = header.equalsIgnoreCase("Accept") ? super.getHeader(header) : null;
    return value != null && BROWSER_ACCEPT.matcher(value).matches();
  }

  /** Records a read of a header by name, and tells whether the application may see that header. */
  private boolean shows(String header) {
    if (hides(header)) {
      askedForConditions |= Conditions.isOne(header) && exchange.state.recording() != null;
      return false;
    } else if (exchange.state.recording() != null) {
      asked = asked != null ? asked : new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      asked.add(header);
    }
    return true;
  }

  @Override
  public @Nullable String getHeader(String name) {
    return !shows(name)
        ? null
        : isBrowserAccept(name)
            ? ANY_BROWSER
            : isCookieWithIgnored(name) ? cookieHeader() : super.getHeader(name);
  }

  @Override
  public @Nullable Enumeration<String> getHeaders(String name) {
    return !shows(name)
        ? Collections.emptyEnumeration()
        : isBrowserAccept(name)
            ? Collections.enumeration(List.of(ANY_BROWSER))
            : isCookieWithIgnored(name)
                ? Collections.enumeration(Stream.ofNullable(cookieHeader()).toList())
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
    boolean mayUseAny = exchange.state.recording() != null && !Callers.copiesHeadersInPassing();
    List<String> wanted =
        USUALLY_WANTED.stream().filter(header -> mayUseAny && !hides(header)).toList();
    if (mayUseAny) {
      exchange.state.saw(Getter.ALL_HEADERS.input);
    }
    wanted.forEach(header -> exchange.state.saw(Input.header(header)));
    return Collections.enumeration(
        Getter.list(super.getHeaderNames()).stream()
            .filter(
                name ->
                    name.equalsIgnoreCase("Host")
                        || Names.matches(wanted, name)
                        || isUncommon(name))
            .toList());
  }

  /** Gives up on the page before the application goes on in another thread. */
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
