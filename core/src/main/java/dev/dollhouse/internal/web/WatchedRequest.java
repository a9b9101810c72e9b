package dev.dollhouse.internal.web;

import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.block.Tokens;
import dev.dollhouse.internal.key.Watched;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Input.Kind;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletConnection;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletMapping;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import jakarta.servlet.http.Part;
import java.io.BufferedReader;
import java.io.IOException;
import java.security.Principal;
import java.util.Collection;
import java.util.Enumeration;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The request that servlets and views see. It reports every read and write to the block or page
 * that is rendering.
 */
public final class WatchedRequest extends ReadTrackingRequest implements Watched {
  public WatchedRequest(HttpServletRequest request, ServletExchange exchange) {
    super(request, exchange);
  }

  /** Records a read, but not the further reads that the wrapped request makes to answer it. */
  private <T extends @Nullable Object> T answer(Input input, Supplier<T> getter) {
    saw(input);
    exchange.state.mute();
    try {
      return getter.get();
    } finally {
      exchange.state.unmute();
    }
  }

  private void readsBody() {
    RenderRecorder reads = exchange.state.recording();
    if (reads != null) {
      reads.refuse(
          new NotCached.Unsupported(
              "it reads the request's body, which is in no key",
              reads.scope().keepsEffects()
                  ? "Leave this path out of the rule."
                  : "Read it before the block."));
    }
  }

  private void changes(String what) {
    exchange.refuse(new NotCached.SideEffect("it " + what, "Do that before the block."));
  }

  @Override
  public @Nullable Object getAttribute(String name) {
    exchange.state.beforeAttributeRead();
    exchange.state.readsAttribute(name);
    RenderRecorder reads = exchange.state.recording();
    if (reads == null) {
      return getRequest().getAttribute(name);
    } else if (FrameworkAttributes.matches(name)) {
      PageRender page = exchange.page;
      if (page != null) {
        page.views.locale().readsAttribute(name);
      }
      return getRequest().getAttribute(name);
    }
    // After a forward there is a second WatchedRequest beneath this one, which must not record the
    // read again.
    Object value = exchange.state.unwatched(() -> getRequest().getAttribute(name));
    return reads.read(new Input(Kind.ATTRIBUTE, name), value);
  }

  @Override
  public void setAttribute(String name, @Nullable Object value) {
    // A controller may copy a token's placeholder into its model. The view then sets it as this
    // attribute, which must not replace the real token.
    if (!Tokens.standsFor(exchange.state, name, value)) {
      writes(name, value);
      getRequest().setAttribute(name, value);
    }
  }

  @Override
  public void removeAttribute(String name) {
    writes(name, null);
    getRequest().removeAttribute(name);
  }

  private void writes(String name, @Nullable Object value) {
    RenderRecorder reads = exchange.state.recording();
    if (reads != null && value instanceof Throwable && FrameworkAttributes.holdsError(name)) {
      exchange.pageOptions().handledError = true;
    }
    if (reads != null && !FrameworkAttributes.matches(name)) {
      reads.write(new Input(Kind.ATTRIBUTE, name), getRequest().getAttribute(name), value);
    }
  }

  @Override
  public @Nullable HttpSession getSession(boolean create) {
    if (exchange.state.recording() == null) {
      return super.getSession(create);
    }
    HttpSession session = answer(Getter.HAS_SESSION.input, () -> super.getSession(false));
    if (session == null && create) {
      changes("starts a session");
      exchange.links.startsSession();
      return super.getSession(true);
    }
    return session;
  }

  @Override
  public @Nullable Principal getUserPrincipal() {
    return answer(Input.PRINCIPAL, super::getUserPrincipal);
  }

  @Override
  public @Nullable String getRemoteUser() {
    return answer(Input.PRINCIPAL, super::getRemoteUser);
  }

  @Override
  public boolean isUserInRole(@Nullable String role) {
    return role != null && answer(new Input(Kind.ROLE, role), () -> super.isUserInRole(role));
  }

  @Override
  public @Nullable String getParameter(String name) {
    return exchange.state.recording() == null
        ? super.getParameter(name)
        : answer(new Input(Kind.PARAMETER, name), () -> super.getParameter(name));
  }

  @Override
  public String @Nullable [] getParameterValues(String name) {
    return exchange.state.recording() == null
        ? super.getParameterValues(name)
        : answer(new Input(Kind.PARAMETER, name), () -> super.getParameterValues(name));
  }

  @Override
  public String getRequestURI() {
    saw(Getter.REQUEST_URI.input);
    return super.getRequestURI();
  }

  @Override
  public StringBuffer getRequestURL() {
    saw(Getter.REQUEST_URI.input);
    return super.getRequestURL();
  }

  @Override
  public @Nullable String getQueryString() {
    if (exchange.state.recording() != null && !Callers.isContainer()) {
      saw(Getter.QUERY.input);
    }
    return super.getQueryString();
  }

  @Override
  public String getServletPath() {
    saw(Getter.MAPPING.input);
    return super.getServletPath();
  }

  @Override
  public @Nullable String getPathInfo() {
    saw(Getter.MAPPING.input);
    return super.getPathInfo();
  }

  @Override
  public @Nullable String getPathTranslated() {
    saw(Getter.MAPPING.input);
    return super.getPathTranslated();
  }

  @Override
  public HttpServletMapping getHttpServletMapping() {
    saw(Getter.MAPPING.input);
    return super.getHttpServletMapping();
  }

  @Override
  public String getMethod() {
    saw(Getter.METHOD.input);
    return super.getMethod();
  }

  @Override
  public String getProtocol() {
    saw(Getter.PROTOCOL.input);
    return super.getProtocol();
  }

  @Override
  public DispatcherType getDispatcherType() {
    saw(Getter.DISPATCHER_TYPE.input);
    return super.getDispatcherType();
  }

  @Override
  public String getRequestId() {
    saw(Getter.REQUEST_ID.input);
    return super.getRequestId();
  }

  @Override
  public String getProtocolRequestId() {
    saw(Getter.REQUEST_ID.input);
    return super.getProtocolRequestId();
  }

  @Override
  public ServletConnection getServletConnection() {
    saw(Getter.REQUEST_ID.input);
    return super.getServletConnection();
  }

  @Override
  public @Nullable String getAuthType() {
    saw(Getter.AUTH_TYPE.input);
    return super.getAuthType();
  }

  @Override
  public @Nullable String getCharacterEncoding() {
    saw(Getter.ENCODING.input);
    return super.getCharacterEncoding();
  }

  @Override
  public Locale getLocale() {
    saw(Getter.LOCALE.input);
    return super.getLocale();
  }

  @Override
  public Enumeration<Locale> getLocales() {
    saw(Getter.LOCALES.input);
    return super.getLocales();
  }

  @Override
  public Map<String, String[]> getParameterMap() {
    if (exchange.state.recording() != null && !Callers.isContainer()) {
      saw(Getter.PARAMETERS.input);
    }
    return super.getParameterMap();
  }

  @Override
  public Enumeration<String> getParameterNames() {
    if (exchange.state.recording() != null && !Callers.isContainer()) {
      saw(Getter.PARAMETERS.input);
    }
    return super.getParameterNames();
  }

  @Override
  public Enumeration<String> getAttributeNames() {
    exchange.state.beforeAttributeRead();
    saw(Getter.ATTRIBUTE_NAMES.input);
    return super.getAttributeNames();
  }

  @Override
  public String getRemoteAddr() {
    if (exchange.state.recording() == null || !Callers.isForAnEvent()) {
      saw(Getter.CLIENT_ADDRESS.input);
    }
    return super.getRemoteAddr();
  }

  @Override
  public String getRemoteHost() {
    saw(Getter.CLIENT_ADDRESS.input);
    return super.getRemoteHost();
  }

  @Override
  public int getRemotePort() {
    saw(Getter.CLIENT_PORT.input);
    return super.getRemotePort();
  }

  @Override
  public String getLocalAddr() {
    saw(Getter.SERVER_ADDRESS.input);
    return super.getLocalAddr();
  }

  @Override
  public String getLocalName() {
    saw(Getter.SERVER_ADDRESS.input);
    return super.getLocalName();
  }

  @Override
  public int getLocalPort() {
    saw(Getter.SERVER_ADDRESS.input);
    return super.getLocalPort();
  }

  @Override
  public @Nullable String getRequestedSessionId() {
    saw(Getter.REQUESTED_SESSION.input);
    return super.getRequestedSessionId();
  }

  @Override
  public boolean isRequestedSessionIdValid() {
    saw(Getter.REQUESTED_SESSION.input);
    return super.isRequestedSessionIdValid();
  }

  @Override
  public boolean isRequestedSessionIdFromCookie() {
    saw(Getter.REQUESTED_SESSION.input);
    return super.isRequestedSessionIdFromCookie();
  }

  @Override
  public boolean isRequestedSessionIdFromURL() {
    saw(Getter.REQUESTED_SESSION.input);
    return super.isRequestedSessionIdFromURL();
  }

  @Override
  public @Nullable String getContentType() {
    saw(Input.header("content-type"));
    return super.getContentType();
  }

  @Override
  public int getContentLength() {
    saw(Input.header("content-length"));
    return super.getContentLength();
  }

  @Override
  public long getContentLengthLong() {
    saw(Input.header("content-length"));
    return super.getContentLengthLong();
  }

  @Override
  public ServletInputStream getInputStream() throws IOException {
    readsBody();
    return super.getInputStream();
  }

  @Override
  public BufferedReader getReader() throws IOException {
    readsBody();
    return super.getReader();
  }

  @Override
  public Collection<Part> getParts() throws IOException, ServletException {
    readsBody();
    return super.getParts();
  }

  @Override
  public @Nullable Part getPart(String name) throws IOException, ServletException {
    readsBody();
    return super.getPart(name);
  }

  @Override
  public String changeSessionId() {
    changes("changes who is signed in");
    return super.changeSessionId();
  }

  @Override
  public boolean authenticate(HttpServletResponse response) throws IOException, ServletException {
    changes("changes who is signed in");
    return super.authenticate(response);
  }

  @Override
  public void login(String user, String password) throws ServletException {
    changes("changes who is signed in");
    super.login(user, password);
  }

  @Override
  public void logout() throws ServletException {
    changes("changes who is signed in");
    super.logout();
  }
}
