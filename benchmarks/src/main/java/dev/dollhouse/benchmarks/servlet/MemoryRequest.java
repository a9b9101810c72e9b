package dev.dollhouse.benchmarks.servlet;

import com.google.common.reflect.Reflection;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpSession;
import java.security.Principal;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A guest's GET from {@code https://shop.example}, with no cookies and no session. */
public final class MemoryRequest extends HttpServletRequestWrapper {
  /** The application of the requests that need no container. */
  public static final ServletContext CONTEXT =
      FixedAnswers.of(
          ServletContext.class,
          Map.of("getContextPath", "", "getAttributeNames", Collections.emptyEnumeration()));

  private static final HttpServletRequest UNSUPPORTED =
      FixedAnswers.of(HttpServletRequest.class, Map.of());
  private static final Map<String, String> HEADERS = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  static {
    HEADERS.put("Host", "shop.example");
    HEADERS.put("User-Agent", "Mozilla/5.0");
    HEADERS.put("Accept", "text/html");
    HEADERS.put("Accept-Language", "en-US");
    HEADERS.put("Accept-Encoding", "gzip");
  }

  private final Map<String, Object> attributes = new HashMap<>();
  private final ServletContext context;
  private final String path;
  private final HttpServletRequest unwrapped =
      Reflection.newProxy(
          HttpServletRequest.class, (proxy, method, arguments) -> method.invoke(this, arguments));

  public MemoryRequest() {
    this(CONTEXT, "/catalog");
  }

  /** Creates a request for a path in a container's root application. */
  public MemoryRequest(ServletContext context, String path) {
    super(UNSUPPORTED);
    this.context = context;
    this.path = path;
  }

  /** Code that looks beneath all wrappers gets the same answers there, as in a container. */
  @Override
  public HttpServletRequest getRequest() {
    return unwrapped;
  }

  @Override
  public @Nullable Object getAttribute(String name) {
    return attributes.get(name);
  }

  @Override
  public Enumeration<String> getAttributeNames() {
    return Collections.enumeration(List.copyOf(attributes.keySet()));
  }

  @Override
  public void setAttribute(String name, @Nullable Object value) {
    if (value == null) {
      attributes.remove(name);
    } else {
      attributes.put(name, value);
    }
  }

  @Override
  public void removeAttribute(String name) {
    attributes.remove(name);
  }

  @Override
  public @Nullable String getHeader(String name) {
    return HEADERS.get(name);
  }

  @Override
  public Enumeration<String> getHeaders(String name) {
    String value = HEADERS.get(name);
    return value == null ? Collections.emptyEnumeration() : Collections.enumeration(List.of(value));
  }

  @Override
  public Enumeration<String> getHeaderNames() {
    return Collections.enumeration(HEADERS.keySet());
  }

  @Override
  public ServletContext getServletContext() {
    return context;
  }

  @Override
  public DispatcherType getDispatcherType() {
    return DispatcherType.REQUEST;
  }

  @Override
  public boolean isAsyncStarted() {
    return false;
  }

  @Override
  public String getMethod() {
    return "GET";
  }

  @Override
  public String getScheme() {
    return "https";
  }

  @Override
  public boolean isSecure() {
    return true;
  }

  @Override
  public String getServerName() {
    return "shop.example";
  }

  @Override
  public int getServerPort() {
    return 443;
  }

  @Override
  public String getContextPath() {
    return "";
  }

  @Override
  public String getRequestURI() {
    return path;
  }

  @Override
  public String getServletPath() {
    return path;
  }

  @Override
  public @Nullable String getPathInfo() {
    return null;
  }

  @Override
  public @Nullable String getQueryString() {
    return null;
  }

  @Override
  public @Nullable String getParameter(String name) {
    return null;
  }

  @Override
  public Map<String, String[]> getParameterMap() {
    return Map.of();
  }

  @Override
  public Locale getLocale() {
    return Locale.US;
  }

  @Override
  public Cookie @Nullable [] getCookies() {
    return null;
  }

  @Override
  public @Nullable String getRequestedSessionId() {
    return null;
  }

  @Override
  public @Nullable Principal getUserPrincipal() {
    return null;
  }

  @Override
  public @Nullable String getRemoteUser() {
    return null;
  }

  @Override
  public boolean isUserInRole(String role) {
    return false;
  }

  @Override
  public @Nullable HttpSession getSession(boolean create) {
    return create ? super.getSession(true) : null;
  }
}
