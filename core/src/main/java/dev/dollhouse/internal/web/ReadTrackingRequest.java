package dev.dollhouse.internal.web;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.store.Input;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpSession;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The request that the application's filters see. It records which headers, cookies and session
 * attributes are read, since any of them may end up in a guest page, or in an object that cannot be
 * keyed. {@link WatchedRequest} extends it for servlets and views.
 */
public class ReadTrackingRequest extends HttpServletRequestWrapper {

  final ServletExchange exchange;

  public ReadTrackingRequest(HttpServletRequest request, ServletExchange exchange) {
    super(request);
    this.exchange = exchange;
  }

  /** Records a read. */
  final void saw(Input input) {
    exchange.state.saw(input);
  }

  // The attribute methods are overridden for speed, since views keep every variable in an
  // attribute. The inherited methods have one call site for all wrappers, which the JIT cannot
  // inline.

  @Override
  public @Nullable Object getAttribute(String name) {
    if (exchange.leftAttributes != null) {
      exchange.leftAttributes.read(name);
    }
    return getRequest().getAttribute(name);
  }

  @Override
  public void setAttribute(String name, @Nullable Object value) {
    getRequest().setAttribute(name, value);
  }

  @Override
  public void removeAttribute(String name) {
    getRequest().removeAttribute(name);
  }

  /**
   * Records a read of a header. A routine header is ignored if code reads it only while copying all
   * headers, as a data binder does.
   */
  private void sawHeader(String name) {
    if (exchange.watchesForCdn() && !exchange.filterReads.isCopied(exchange.wasListed(name))) {
      exchange.filterReadsForCdn(Input.header(name));
    }
    if (exchange.state.isMuted()) {
      return;
    }
    FilterReads ofFilter = exchange.currentFilterReads();
    if (ofFilter != null && !ofFilter.isCopied(exchange.wasListed(name))) {
      ofFilter.readsHeader(name);
    }
    if (exchange.state.recording() != null
        || !exchange.wasListed(name)
        || !HeaderNames.isRoutine(name)) {
      saw(Input.header(name));
    }
  }

  /**
   * Returns copies of the names, so that a later read can be traced to this list by the string's
   * identity.
   */
  @Override
  public @Nullable Enumeration<String> getHeaderNames() {
    if (exchange.state.isMuted()) {
      return super.getHeaderNames();
    }
    saw(Getter.HEADER_NAMES.input);
    FilterReads ofFilter = exchange.currentFilterReads();
    if (ofFilter != null) {
      ofFilter.listsHeaders();
    }
    List<String> names = new ArrayList<>(Getter.list(super.getHeaderNames()));
    names.replaceAll(String::new);
    exchange.listed(names);
    return Collections.enumeration(names);
  }

  @Override
  public @Nullable String getHeader(String name) {
    sawHeader(name);
    return super.getHeader(name);
  }

  @Override
  public @Nullable Enumeration<String> getHeaders(String name) {
    sawHeader(name);
    return super.getHeaders(name);
  }

  @Override
  public long getDateHeader(String name) {
    sawHeader(name);
    return super.getDateHeader(name);
  }

  @Override
  public int getIntHeader(String name) {
    sawHeader(name);
    return super.getIntHeader(name);
  }

  /**
   * While a guest page renders, only the cookies whose values are read go into its key, since every
   * guest has different analytics cookies.
   */
  @Override
  public Cookie @Nullable [] getCookies() {
    PageRender page = exchange.page;
    if (page != null && exchange.state.recording() != null) {
      saw(Getter.COOKIE_NAMES.input);
      page.views.asksForCookies();
      return WatchedCookie.all(
          exchange.state.unwatched(super::getCookies),
          name -> true,
          (name, value) -> saw(new Input(Input.Kind.COOKIE, name)));
    }
    saw(Getter.COOKIES.input);
    exchange.filterReadsForCdn(Getter.COOKIES.input);
    FilterReads ofFilter = exchange.currentFilterReads();
    return ofFilter == null
        ? super.getCookies()
        : WatchedCookie.all(
            super.getCookies(),
            name -> CookieNames.isChoice(name, exchange.visitors()),
            ofFilter::readsCookie);
  }

  @Override
  public String getRemoteAddr() {
    exchange.filterReadsForCdn(Input.CLIENT_ADDRESS);
    return super.getRemoteAddr();
  }

  @Override
  public String getRemoteHost() {
    exchange.filterReadsForCdn(Input.CLIENT_ADDRESS);
    return super.getRemoteHost();
  }

  @Override
  public Locale getLocale() {
    exchange.filterReadsForCdn(Getter.LOCALE.input);
    return super.getLocale();
  }

  @Override
  public Enumeration<Locale> getLocales() {
    exchange.filterReadsForCdn(Getter.LOCALES.input);
    return super.getLocales();
  }

  @Override
  public HttpSession getSession() {
    return requireNonNull(getSession(true));
  }

  @Override
  public @Nullable HttpSession getSession(boolean create) {
    HttpSession session = super.getSession(create);
    exchange.gave(session);
    return session == null ? null : WatchedSession.of(session);
  }
}
