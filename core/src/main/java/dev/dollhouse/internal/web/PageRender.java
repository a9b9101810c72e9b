package dev.dollhouse.internal.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.BlockRender;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.PageSpec;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.key.Names;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Segment;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One miss of a guest page: it runs the application, and then stores and sends the reply.
 *
 * <p>{@link PageResponse} holds the body back, and the render ends in one of three ways:
 *
 * <ul>
 *   <li>The page may be stored. {@link #complete} makes the entry, and {@link PageReply} sends it
 *       just as it would a hit.
 *   <li>An {@link Obstacle} turns up, such as a cookie. The held bytes are released, and the rest
 *       streams as if there were no cache.
 *   <li>The application throws. A stale entry is served if there is one and nothing has been sent.
 * </ul>
 *
 * <p>During the render, CSRF tokens and nonces are placeholders. If the application alters a
 * placeholder, the real token cannot be put back, so the application runs once more with the real
 * one.
 */
public final class PageRender {

  private static final Names ROUTINE_HEADERS = Names.of("Vary", "Date", "Server");

  final PageInputs scope;
  final PageViews views;

  /** The links that a filter has rewritten, for each hit to check. */
  final Set<Segment> links = new LinkedHashSet<>();

  private final RuleMonitor monitor;
  private final String tag;
  private final ServletExchange exchange;
  private final RequestState state;
  private final BlockRender render;

  private final PageRequest request;
  private final HttpServletResponse real;
  private final PageResponse response;
  private final PageStorability storability;
  private final @Nullable DeferringResponse outer;
  private final @Nullable CdnPage cdn;
  private final int usesBefore;
  private @Nullable Obstacle obstacle;
  private boolean ended;
  private boolean finished;

  /** Whether the finished page was found unfit to store, as when it holds the session id. */
  private boolean isRefused;

  private boolean runAgain;

  PageRender(
      PageSpec rule,
      RuleMonitor monitor,
      String tag,
      ServletExchange exchange,
      BlockRender render,
      PageInputs scope,
      HttpServletResponse real,
      @Nullable CdnPage cdn) {
    this.cdn = cdn;
    this.monitor = monitor;
    this.tag = tag;
    this.exchange = exchange;
    this.state = exchange.state;
    this.render = render;
    this.scope = scope;
    this.request = scope.request();
    this.real = real;
    this.outer = DeferringResponse.in(real);
    this.usesBefore = outer == null ? 0 : outer.uses();
    this.views = new PageViews(exchange, render.recorder(), scope);
    this.response = new PageResponse(real, this);
    this.storability = new PageStorability(rule, exchange, render, scope, real, response);
  }

  void run(FilterChain application) throws IOException, ServletException {
    exchange.page = this;
    boolean forwarded = state.unwatched(request::getDispatcherType) == DispatcherType.FORWARD;
    try {
      state.unwatched(scope::attributes);
      scope.headers();
      scope.localeOfFilter();
      render.recorder().ranUnseenCode();
      render.recorder().saw(PageInputs.ATTRIBUTE_NAMES);
      try {
        application.doFilter(request, response);
        complete(forwarded);
      } catch (IOException | ServletException | RuntimeException error) {
        if (!runAgain) {
          throw error;
        }
      }
      if (runAgain) {
        runAgain = false;
        startOver();
        application.doFilter(request, response);
        complete(forwarded);
      }
      if (finished) {
        views.verify();
      }
    } catch (Throwable error) {
      if (!serveStale(error)) {
        throw error;
      }
    } finally {
      exchange.page = null;
      if (!ended) {
        ended = true;
        var unused = render.fail(null);
      }
    }
  }

  private boolean serveStale(Throwable error) throws IOException {
    if (ended) {
      return false;
    }
    ended = true;
    boolean held = response.body.isHeld() && !real.isCommitted();
    List<Segment> stale = asGuest(() -> render.fail(held ? error : null));
    if (stale != null) {
      startOver();
      reply(stale, null).replay(scope.knownLocale());
    } else if (held) {
      reportNotStored(PageStorability.FAILED);
      // The container may write its error page through the same wrappers.
      response.release(new byte[0]);
    }
    return stale != null;
  }

  /** Records that the container runs the servlet or JSP at a path. */
  public void dispatched(String path) {
    views.dispatched(path);
  }

  /** Tells whether a {@code StartFilter} is in the chain, to complete the page after a forward. */
  public boolean hasStartFilter() {
    return outer != null;
  }

  /**
   * Prepares for a forward. The page must be completed when the forward returns, because Tomcat 11
   * then ends the real response. If a filter in between holds the body back, the page would be
   * incomplete at that point, so it is not stored.
   */
  public void forwarding(String path, HttpServletResponse given, boolean fromBlock)
      throws IOException {
    if (!path.contains(".jsp")) {
      // Only a JSP gets the locale with the request. Any other servlet has to ask for it, which is
      // recorded.
      views.locale().knowsView();
    }
    // A forward drops what was written before it, but Jetty clears only its own buffer.
    response.body.clear();
    if (fromBlock || Wrappers.mayRewriteBody(given, response)) {
      giveUp(
          fromBlock
              ? Obstacle.of("a block forwards the request", "Forward before the block.")
              : Obstacle.of(
                  "a filter wraps the response of a forward",
                  "Map that filter to the REQUEST dispatch instead."));
    }
  }

  /**
   * Stores and sends the page, unless that has been done or it is streaming.
   *
   * @param forwarded whether a forward has ended, and with it the reply
   */
  public void complete(boolean forwarded) throws IOException {
    byte[] bytes = response.body.bytes();
    if (ended || runAgain || !response.body.isHeld()) {
      return;
    }
    String text = render.gavePlaceholders() ? new String(bytes, ISO_8859_1) : "";
    if (render.gavePlaceholders() && render.segmentsOf(text + response.headers) == null) {
      // Only an exception leaves a forward without the container ending the reply.
      runAgain = true;
      throw new IllegalStateException(
          "The page altered a token, and runs once more with the real one.");
    }
    long declared = response.declaredLength();
    if (declared >= 0 && declared != bytes.length) {
      refuse(
          Obstacle.of(
              "the body is not as long as Content-Length says",
              "Correct the length, or leave it out."));
    }
    refuse(asGuest(exchange::whyNotGuest));
    refuse(storability.obstacle());
    refuse(asGuest(() -> LeftAttributes.obstacleIn(LeftAttributes.of(scope))));
    if (obstacle == null && wasBypassed()) {
      refuse(PageStorability.WRAPPER_BYPASSED);
    }
    if (obstacle != null) {
      releaseAsUncached();
    } else {
      store(
          render.gavePlaceholders()
              ? StoredBody.segmentsOf(render.segmentsSoFar(text), real)
              : StoredBody.segmentsOf(bytes, real),
          forwarded);
    }
  }

  private void store(List<Segment> body, boolean forwarded) throws IOException {
    var writer = new PageWriter(this, storability);
    Freshness freshness = storability.freshness();
    List<Segment> segments =
        asGuest(
            () -> {
              writer.endReads(body);
              List<Segment> page = writer.segments(body, freshness, forwarded);
              ended = true;
              NotCached notStored = render.finish(page, writer.policy(freshness, tag));
              if (notStored == null) {
                exchange.status.stored(real);
                monitor.stored(exchange.path, writer.summary(body));
              } else if (notStored.equals(NotCached.NOT_ADMITTED)) {
                exchange.status.forward(real, "miss", notStored.summary());
                monitor.stored(exchange.path, writer.summary(body));
              } else {
                isRefused = true;
                reportNotStored(storability.obstacleOf(notStored));
              }
              Entry entry = render.entry();
              if (cdn != null && entry != null) {
                cdn.offer(entry, render.recorder().inputs().stream(), false);
              }
              return page;
            });
    response.body.finish();
    finished = true;
    exchange.leftAttributes = asGuest(() -> new LeftAttributes(scope));
    PageReply reply = reply(segments, render.entry() == null ? null : cdn);
    if (isRefused) {
      reply.sendUncompressed();
    } else {
      reply.send();
    }
  }

  private PageReply reply(List<Segment> page, @Nullable CdnPage offered) {
    return new PageReply(exchange, requestWithoutHiding(), real, page, offered);
  }

  private void reportNotStored(Obstacle why) {
    exchange.status.forward(real, "miss", why.detail());
    monitor.notStored(why);
  }

  private <T extends @Nullable Object> T asGuest(Supplier<T> action) {
    return exchange.asGuest(new Dispatch(request, real), action);
  }

  /**
   * Tells whether code has bypassed {@link PageResponse}, by writing to a response that a filter
   * had kept.
   */
  private boolean wasBypassed() throws IOException {
    if (outer != null && outer.uses() > usesBefore) {
      return true;
    } else if (usesBefore > 0 || response.gaveWriter() || response.gaveStream()) {
      return false;
    }
    // A filter before StartFilter may hold the container's own response. The only sign that it took
    // the writer is that getOutputStream throws.
    try {
      (outer != null ? outer.getResponse() : real).getOutputStream();
      return false;
    } catch (IllegalStateException writerWasTaken) {
      return true;
    }
  }

  /** Undoes what the application did to the response, except for the cookie of a new session. */
  private void startOver() {
    List<String> cookies = response.cookie != null ? List.of() : storability.newCookies().toList();
    real.reset();
    ResponseHeaders.restore(real, scope.headers());
    cookies.stream()
        .filter(cookie -> !real.getHeaders("Set-Cookie").contains(cookie))
        .forEach(cookie -> real.addHeader("Set-Cookie", cookie));
    response.forget();
  }

  /** Keeps the page out of the store. Only the first reason is kept, and null is ignored. */
  void refuse(@Nullable Obstacle reason) {
    obstacle = obstacle != null ? obstacle : reason;
  }

  /**
   * Stops holding the body back if the page cannot be stored. A page that has been given
   * placeholders is held until it ends, so that they can be replaced, unless it is a stream or too
   * large.
   */
  void streamIfUnstorable() throws IOException {
    refuse(storability.obstacle());
    if (obstacle != null
        && (!render.gavePlaceholders() || storability.isStream() || storability.isTooLarge())) {
      releaseAsUncached();
    }
  }

  void giveUp(Obstacle reason) throws IOException {
    refuse(reason);
    if (response.body.isHeld() && !runAgain) {
      release();
    }
  }

  void goesAsync() {
    PageBody.unchecked(() -> giveUp(Obstacle.expected("the request is asynchronous")));
  }

  /**
   * Sends a reply that is not stored. {@link PageRequest} hid the conditional headers from the
   * application, so if the application looked for them, the 304 is made here.
   */
  private void releaseAsUncached() throws IOException {
    boolean unchanged =
        response.body.isHeld()
            && request.askedForConditions()
            && real.getStatus() == HttpServletResponse.SC_OK
            && state.unwatched(
                () ->
                    Conditions.isUnchanged(
                        requestWithoutHiding(), real.getHeader("ETag"), real, state.engine()));
    if (unchanged) {
      reportNotStored(requireNonNull(obstacle));
      render.giveUp();
      real.setStatus(HttpServletResponse.SC_NOT_MODIFIED);
      response.body.finish();
    } else {
      release();
    }
  }

  private HttpServletRequest requestWithoutHiding() {
    return (HttpServletRequest) request.getRequest();
  }

  private void release() throws IOException {
    byte[] bytes = response.body.bytes();
    if (response.body.isHeld()) {
      reportNotStored(requireNonNull(obstacle));
      bytes =
          render.gavePlaceholders()
              ? fill(new String(bytes, ISO_8859_1)).getBytes(ISO_8859_1)
              : bytes;
      render.giveUp();
      response.release(bytes);
    }
  }

  /** Puts the real tokens in place of their placeholders. */
  String fill(String text) {
    if (ended || !render.gavePlaceholders()) {
      return text;
    }
    try (RequestState.Attachment outside = state.leaveBlocks()) {
      return PageReply.textOf(state, render.segmentsSoFar(text));
    }
  }

  /**
   * Records a read of a response header. If a filter set that header, it may differ on every
   * request, so it goes into the page's key.
   */
  void readsHeader(String name) {
    if (!ended && scope.headers().containsKey(name) && !ROUTINE_HEADERS.has(name)) {
      render.recorder().saw(PageInputs.responseHeader(name));
    }
  }
}
