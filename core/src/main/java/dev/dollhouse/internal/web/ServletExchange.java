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

/** One HTTP request across all its dispatches, as the engine reads it. */
public final class ServletExchange implements WebRequest {
  public static final String BYPASS = "dev.dollhouse.bypass";
  private static final String ATTRIBUTE = "dev.dollhouse.exchange";

  /** Shorter ids, such as a mock's, would be found in ordinary text. */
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

  /** Set once a page has been rendered for the cache, to see what the filters then want of it. */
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

  /** Tells whether the request has reached the {@link WatchFilter}. */
  @SuppressWarnings("ReferenceEquality")
  public boolean isWatched() {
    return dispatch != outermost;
  }

  /**
   * Notes that the request has got past the filters, and not just for one of them to include
   * something.
   */
  public void reachesServlet() {
    reachedServlet = true;
  }

  /** Starts a dispatch, and returns the one to give to {@link #leave}. */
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

  /** Tells whether this very string came from the latest list of all header names. */
  boolean wasListed(String headerName) {
    return listedHeaders.contains(headerName);
  }

  /**
   * Returns where to note a read that is being made, if it is a filter's and a guest page may
   * follow.
   */
  @Nullable FilterReads readsOfFilter() {
    return reachedServlet || state.isMuted() || state.engine().settings().pages().isEmpty()
        ? null
        : filterReads;
  }

  /**
   * Returns the response to give the filters, in case the request comes under a {@code cdn} rule.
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
      // Already now, since a filter may answer by itself.
      wrapper.start();
    }
    return wrapper;
  }

  /**
   * Hears of the rule for the path that the filters have left, and makes the reply private if that
   * has {@code cdn}.
   */
  void comesUnder(PageSpec rule) {
    if (cdnResponse != null && rule.usesCdn()) {
      cdnResponse.start();
    } else {
      cdnKey = null;
    }
  }

  /** Returns what may share a guest's page with a CDN, or null if its rule is not for one. */
  @Nullable CdnPage pageForCdn(PageSpec rule, PageInputs scope, CdnHistory history) {
    CdnKey key = cdnKey;
    return key == null
        ? null
        : state.unwatched(
            () -> new CdnPage(this, requireNonNull(cdnResponse), key, rule, scope, history));
  }

  /**
   * Tells whether a read of the request would be one of a filter's, which a CDN does not repeat.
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

  /** Reads the request for a page's sake, through the given dispatch and without recording. */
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

  /** Returns what keeps the visitor from being a guest, by name only, or null for a guest. */
  @Nullable Obstacle whyNoGuest() {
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
      links.handOn(effect);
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
