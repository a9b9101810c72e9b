package dev.dollhouse.internal.web;

import dev.dollhouse.internal.block.ContextKey;
import dev.dollhouse.internal.key.Names;
import dev.dollhouse.internal.store.Input;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletRequestWrapper;
import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The part of a page's key that is known before the application runs: its address, and what the
 * filters have read and set.
 *
 * @param parts the path, the query, and then a {@link Part} for each other value that is present
 * @param hasOwnParameters whether a filter's wrapper overrides the parameters, so that they do not
 *     follow from the query
 * @param hasLocale whether a filter has already had Spring's {@code CookieLocaleResolver} choose
 *     the locale
 * @param context a digest of the tenant and of each thread-local, which are also among the parts
 * @param left the route's {@link LeftAttributes}, as known when the key was made
 */
record PageKey(
    List<@Nullable Object> parts,
    boolean hasOwnParameters,
    boolean hasLocale,
    Map<String, String> context,
    Set<String> left) {
  private static final Names CHANGING_NOTHING =
      Names.of(
          "dev.dollhouse.internal.*",
          "org.springframework.security.web.firewall.*",
          "org.apache.catalina.*",
          "org.eclipse.jetty.*");

  private static final ClassValue<Boolean> ANSWERS_PARAMETERS =
      Wrappers.overriding(
          Set.of("getParameter", "getParameterValues", "getParameterMap", "getParameterNames"),
          CHANGING_NOTHING);

  /** One named value. */
  record Part(String name, Object value) {}

  /**
   * Returns null if the tenant or a thread-local cannot be keyed. The request state must be muted.
   *
   * @param left the names of the route's {@link LeftAttributes}
   */
  static @Nullable PageKey of(ServletExchange exchange, PageRequest request, Set<String> left) {
    Map<String, String> context = ContextKey.partsOf(exchange.state);
    if (context == null) {
      return null;
    }
    List<@Nullable Object> parts = new ArrayList<>(2);
    parts.add(exchange.path);
    parts.add(request.keyedQuery());
    context.forEach((name, digest) -> add(parts, name, digest));
    // A page that finds no session reads no attribute, so its entry does not show what it would
    // read from one. A guest whose session has attributes must therefore get another key.
    add(parts, "names in the session", Guests.choicesInSession(request));
    add(parts, "path that a filter gives", rewritten(exchange.original(), request));
    add(parts, "attributes left for a filter", left.isEmpty() ? null : List.copyOf(left));
    String wrapper = wrapperOfParameters(request);
    add(parts, "request wrapper", wrapper);
    Object locale = PageLocale.settledIn(request);
    add(parts, "locale", locale);
    addReads(parts, exchange, request);
    return new PageKey(parts, wrapper != null, locale != null, context, left);
  }

  private static void add(List<@Nullable Object> parts, String name, @Nullable Object value) {
    if (value != null) {
      parts.add(new Part(name, value));
    }
  }

  /**
   * Returns the address to which a wrapper or a forward has rewritten the request, or null if none
   * has.
   */
  private static @Nullable Object rewritten(HttpServletRequest sent, PageRequest guest) {
    var seen = (HttpServletRequest) guest.getRequest();
    boolean same =
        sent.getRequestURI().equals(seen.getRequestURI())
            && sent.getServletPath().equals(seen.getServletPath())
            && Objects.equals(sent.getPathInfo(), seen.getPathInfo())
            && Objects.equals(sent.getQueryString(), seen.getQueryString())
            && sent.getDispatcherType() == seen.getDispatcherType();
    return same
        ? null
        : Arrays.asList(
            seen.getRequestURI(),
            seen.getServletPath(),
            seen.getPathInfo(),
            guest.getQueryString());
  }

  private static @Nullable String wrapperOfParameters(ServletRequest request) {
    for (ServletRequest each = request;
        each instanceof ServletRequestWrapper wrapper;
        each = wrapper.getRequest()) {
      if (ANSWERS_PARAMETERS.get(each.getClass())) {
        return each.getClass().getName();
      }
    }
    return null;
  }

  private static void addReads(
      List<@Nullable Object> parts, ServletExchange exchange, PageRequest request) {
    for (String header : exchange.filterReads.headers()) {
      List<String> values =
          request.hides(header) ? List.of() : Getter.list(exchange.original().getHeaders(header));
      if (!values.isEmpty() && !isToken(values, exchange)) {
        add(parts, Input.header(header).label(), values);
      }
    }
    exchange
        .filterReads
        .cookies()
        .forEach(
            (name, value) -> {
              if (!exchange.visitors().ignores("cookie:", name)
                  && !isToken(List.of(value), exchange)) {
                add(parts, "cookie:" + name, value);
              }
            });
  }

  /** Tells whether a value is just the nonce or CSRF token, which each hit fills in. */
  private static boolean isToken(List<String> values, ServletExchange exchange) {
    return values.size() == 1
        && exchange.state.engine().settings().tokenAttributes().stream()
            .map(exchange.request()::getAttribute)
            .anyMatch(values.get(0)::equals);
  }

  String nameOf(int index) {
    return parts.get(index) instanceof Part part ? part.name : index == 0 ? "path" : "query";
  }
}
