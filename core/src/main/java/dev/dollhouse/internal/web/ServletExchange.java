package dev.dollhouse.internal.web;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.PageSpec;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.block.VisitorSettings;
import dev.dollhouse.internal.block.WebRequest;
import dev.dollhouse.internal.cdn.CdnClient;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Segment;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.security.Principal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP request across all its dispatches, kept in a request attribute. The engine reads the
 * request through it, and the filters and wrappers share their state in it.
 */
public final class ServletExchange implements WebRequest {
  public static final String BYPASS = "dev.dollhouse.bypass";
  private static final String ATTRIBUTE = "dev.dollhouse.exchange";

  /**
   * A shorter session id, such as a mock's, is not treated as a secret, since it could occur in
   * ordinary text.
   */
  private static final int MIN_SECRET_LENGTH = 8;

  private static final Obstacle SIGNED_IN = Obstacle.expected("signed in");

  public final RequestState state;
  final String path;
  final @Nullable String query;

  /** The page that is being rendered for the cache. */
  public @Nullable PageRender page;

  private final Dispatch outermost;
  private final Guests guests = new Guests();
  final Links links = new Links(this);
  final CacheStatus status = new CacheStatus();
  final FilterReads filterReads = new FilterReads();

  /**
   * Set once a page has been rendered for the cache, to see which of its attributes the filters
   * then read.
   */
  @Nullable LeftAttributes leftAttributes;

  /** Both are null unless the request may come under a {@code cdn} rule. */
  private @Nullable CdnResponse cdnResponse;

  private @Nullable CdnKey cdnKey;
  private boolean reachedServlet;
  private Dispatch dispatch;
  private final boolean onlyReads;
  private boolean bypassed;
  private @Nullable PageOptions pageOptions;
  private boolean hasSession;

  private volatile Set<String> listedHeaders = Set.of();

  private ServletExchange(Engine engine, HttpServletRequest request, HttpServletResponse response) {
    this.path = request.getRequestURI();
    this.query = request.getQueryString();
    this.outermost = new Dispatch(request, response);
    this.dispatch = outermost;
    String method = request.getMethod();
    this.onlyReads = method.equals("GET") || method.equals("HEAD");
    this.bypassed = request.getAttribute(BYPASS) != null;
    this.state = new RequestState(engine, this);
  }

  public static ServletExchange start(
      Engine engine, HttpServletRequest request, HttpServletResponse response) {
    var exchange = new ServletExchange(engine, request, response);
    request.setAttribute(ATTRIBUTE, exchange);
    return exchange;
  }

  public static @Nullable ServletExchange of(ServletRequest request) {
    return request.getAttribute(ATTRIBUTE) instanceof ServletExchange exchange ? exchange : null;
  }

  HttpServletRequest request() {
    return dispatch.request();
  }

  HttpServletResponse response() {
    return dispatch.response();
  }

  /** Tells whether the request is inside {@code WatchFilter} at this moment. */
  @SuppressWarnings("ReferenceEquality")
  public boolean isWatched() {
    return dispatch != outermost;
  }

  /** Notes that the request has passed all filters. A filter's own include does not count. */
  public void reachesServlet() {
    reachedServlet = true;
  }

  /** Starts a dispatch, and returns the outer one to pass to {@link #leave}. */
  public Dispatch enter(Dispatch inner) {
    Dispatch outer = dispatch;
    dispatch = inner;
    return outer;
  }

  public void leave(Dispatch outer) {
    dispatch = outer;
  }

  public void bypass() {
    bypassed = true;
  }

  void listed(List<String> headerNames) {
    Set<String> names = Sets.newIdentityHashSet();
    names.addAll(headerNames);
    listedHeaders = names;
  }

  /** Tells whether this very string object came from the latest call of {@code getHeaderNames}. */
  boolean wasListed(String headerName) {
    return listedHeaders.contains(headerName);
  }

  /**
   * Returns where to record a filter's read. It is null if the reader is not a filter, or if there
   * are no page rules.
   */
  @Nullable FilterReads currentFilterReads() {
    return reachedServlet || state.isMuted() || state.engine().settings().pages().isEmpty()
        ? null
        : filterReads;
  }

  /**
   * Returns the response to give the filters. If there is a CDN, it is wrapped in case the request
   * falls under a {@code cdn} rule.
   */
  public HttpServletResponse wrapForCdn(HttpServletResponse response) {
    CdnClient cdn = state.engine().cdn();
    if (cdn == null || cdnResponse != null || !onlyReads) {
      return response;
    }
    cdnKey = new CdnKey(this);
    var wrapper = new CdnResponse(response, cdn.cdn());
    cdnResponse = wrapper;
    PageSpec rule = Pages.ruleAmong(state.engine().settings().pages(), original());
    if (rule != null && rule.usesCdn()) {
      // The reply is made private at once, since a filter may answer without calling the chain.
      wrapper.start();
    }
    return wrapper;
  }

  /**
   * Takes the rule that applies after the filters' rewrites, and makes the reply private if that
   * rule has {@code cdn}.
   */
  void setRule(PageSpec rule) {
    if (cdnResponse != null && rule.usesCdn()) {
      cdnResponse.start();
    } else {
      cdnKey = null;
    }
  }

  /**
   * Returns the {@link CdnPage} for this request, or null if its rule does not have {@code cdn}.
   */
  @Nullable CdnPage pageForCdn(PageSpec rule, PageInputs scope, CdnHistory history) {
    CdnKey key = cdnKey;
    return key == null
        ? null
        : state.unwatched(
            () -> new CdnPage(this, requireNonNull(cdnResponse), key, rule, scope, history));
  }

  /**
   * Tells whether a read at this moment is a filter's, and must be reported to the {@link CdnKey}.
   */
  boolean watchesForCdn() {
    return cdnKey != null && (links.isAskingFilter() || (!reachedServlet && !state.isMuted()));
  }

  void filterReadsForCdn(Input input) {
    if (watchesForCdn()) {
      requireNonNull(cdnKey).filterReads(input);
    }
  }

  @Override
  public void settingReads(Input input) {
    if (cdnKey != null) {
      cdnKey.settingReads(input);
    }
  }

  /** Tells whether the request has got past the filters so far. */
  public boolean hasReachedServlet() {
    return reachedServlet;
  }

  /** Returns the request as it came, before any wrapper or forward. */
  public HttpServletRequest original() {
    return outermost.request();
  }

  Guests guests() {
    return guests;
  }

  VisitorSettings visitors() {
    return state.engine().settings().visitors();
  }

  public PageOptions pageOptions() {
    if (pageOptions == null) {
      pageOptions = new PageOptions();
    }
    return pageOptions;
  }

  /**
   * Runs an action for a guest page, with the given dispatch as the current one and without
   * recording its reads.
   */
  <T extends @Nullable Object> T asGuest(Dispatch through, Supplier<T> action) {
    Dispatch outer = enter(through);
    state.mute();
    try {
      return action.get();
    } finally {
      state.unmute();
      leave(outer);
    }
  }

  void asGuest(Dispatch through, Runnable action) {
    var unused =
        asGuest(
            through,
            () -> {
              action.run();
              return true;
            });
  }

  /**
   * Returns why the visitor is not a guest, or null for a guest. It gives names only, and no
   * values.
   */
  @Nullable Obstacle whyNotGuest() {
    return state.isSignedIn() ? SIGNED_IN : guests.whyNot(request(), visitors());
  }

  /** Keeps the blocks in progress, if any, out of the store. */
  public void refuse(NotCached why) {
    RenderRecorder reads = state.recording();
    if (reads != null) {
      reads.refuseBlocks(why);
    }
  }

  @Override
  public boolean rewritesLinks() {
    return links.arePersonal();
  }

  /**
   * Notes the session that the application was given, since a new one changes how links are
   * written.
   */
  void gave(@Nullable HttpSession session) {
    if (hasSession != (session != null)) {
      hasSession = !hasSession;
      links.forget();
    }
  }

  @Override
  public @Nullable Object read(Input input) {
    HttpServletRequest request = request();
    String name = input.name();
    return switch (input.kind()) {
      case ATTRIBUTE -> request.getAttribute(name);
      case SESSION_ATTRIBUTE -> Getter.ofSession(request, session -> session.getAttribute(name));
      case APPLICATION_ATTRIBUTE -> request.getServletContext().getAttribute(name);
      case HEADER -> Getter.list(request.getHeaders(name));
      case PARAMETER -> Getter.list(request.getParameterValues(name));
      case COOKIE ->
          Getter.cookies(request)
              .filter(cookie -> cookie.getName().equals(name))
              .map(Cookie::getValue)
              .toList();
      case ROLE -> request.isUserInRole(name);
      case REQUEST -> Getter.valueOf(name).read(this);
      default -> throw new IllegalArgumentException(input + " is not a part of the request");
    };
  }

  @Override
  public void apply(Segment.Effect effect) {
    if (Links.isLink(effect)) {
      links.passToEnclosing(effect);
    } else {
      response().setLocale((Locale) effect.value());
    }
  }

  @Override
  public boolean canApply(Segment.Effect effect) {
    return !Links.isLink(effect) || links.isSame(effect);
  }

  @Override
  public boolean isCacheable() {
    return onlyReads && !bypassed;
  }

  @Override
  public boolean isBypassed() {
    return bypassed;
  }

  @Override
  public Site site() {
    HttpServletRequest request = request();
    String visitor =
        LateWrappers.hideUser(request) ? LateWrappers.user(request, state.engine()) : "";
    return new Site(
        request.getScheme(),
        request.isSecure(),
        request.getServerName(),
        request.getServerPort(),
        request.getContextPath(),
        visitor);
  }

  @Override
  public @Nullable Principal principal() {
    Principal principal = request().getUserPrincipal();
    String name = principal == null ? request().getRemoteUser() : null;
    return name == null ? principal : () -> name;
  }

  @Override
  public List<Object> credentials(VisitorSettings visitors) {
    return guests.credentials(request(), visitors);
  }

  @Override
  public @Nullable Input narrowingFor(Input input, VisitorSettings visitors) {
    return Guests.narrowingFor(input, visitors);
  }

  @Override
  public List<String> secrets() {
    HttpSession session = request().getSession(false);
    String requested = request().getRequestedSessionId();
    if (session == null && requested == null) {
      return List.of();
    }
    return Stream.of(session == null ? "" : session.getId(), requireNonNullElse(requested, ""))
        .filter(id -> id.length() >= MIN_SECRET_LENGTH)
        .distinct()
        .toList();
  }
}
