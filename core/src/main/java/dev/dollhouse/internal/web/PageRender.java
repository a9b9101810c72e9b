package dev.dollhouse.internal.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableList;
import dev.dollhouse.internal.block.BlockRender;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.PageSpec;
import dev.dollhouse.internal.block.Policy;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Segment;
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

/** One miss of a page: runs the application, and stores and sends what it made. */
public final class PageRender {
  private static final Names ROUTINE_HEADERS = Names.of("Vary", "Date", "Server");

  private final PageSpec rule;
  private final String tag;
  private final ServletExchange exchange;
  private final RequestState state;
  private final BlockRender render;
  private final PageInputs scope;
  private final PageRequest request;
  private final HttpServletResponse real;
  private final PageResponse response;
  private final PageStorability storability;
  private final Set<Segment> links = new LinkedHashSet<>();
  private @Nullable String obstacle;
  private boolean ended;
  private boolean runAgain;

  PageRender(
      PageSpec rule,
      String tag,
      ServletExchange exchange,
      BlockRender render,
      PageInputs scope,
      PageRequest request,
      HttpServletResponse real) {
    this.rule = rule;
    this.tag = tag;
    this.exchange = exchange;
    this.state = exchange.state;
    this.render = render;
    this.scope = scope;
    this.request = request;
    this.real = real;
    this.response = new PageResponse(real, this);
    this.storability = new PageStorability(rule, exchange, render, scope, request, real, response);
  }

  void run(FilterChain application) throws IOException, ServletException {
    exchange.page = this;
    try {
      state.unwatched(scope::attributes);
      scope.headers();
      render.recorder().ranUnseenCode();
      render.recorder().saw(PageInputs.ATTRIBUTE_NAMES);
      CacheStatus.forward(real, "miss", "the application failed");
      try {
        application.doFilter(request, response);
        complete();
      } catch (IOException | ServletException | RuntimeException error) {
        if (!runAgain) {
          throw error;
        }
      }
      if (runAgain) {
        runAgain = false;
        startOver();
        application.doFilter(request, response);
        complete();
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
      CacheStatus.hit(real);
      new PageReply(state, (HttpServletRequest) request.getRequest(), real).replay(stale);
    } else if (held) {
      // The container may write its error page through the same wrappers.
      response.release(new byte[0]);
    }
    return stale != null;
  }

  /**
   * A page has to be completed at the end of a forward, because Tomcat 11 ends the real response
   * just after it. That is too early if a filter in between holds the body back.
   */
  public void forwarding(HttpServletResponse given, boolean fromBlock) throws IOException {
    // The container drops what was written before a forward, but Jetty only from its own buffer.
    response.body.clear();
    if (fromBlock || Wrappers.mayRewriteBody(given, response)) {
      giveUp(
          fromBlock ? "a block forwards the request" : "a filter wraps the response of a forward");
    }
  }

  /** Stores and sends the page, unless that has been done or it is streaming. */
  public void complete() throws IOException {
    byte[] bytes = response.body.bytes();
    if (ended || runAgain || !response.body.isHeld()) {
      return;
    }
    String text = render.gavePlaceholders() ? new String(bytes, ISO_8859_1) : "";
    RenderRecorder reads = render.recorder();
    if (render.gavePlaceholders() && render.segmentsOf(text + response.headers) == null) {
      // Thrown, since only that leaves a forward without the container ending the reply.
      runAgain = true;
      throw new IllegalStateException(
          "The page altered a token, and runs once more with the real one.");
    }
    long declared = response.declaredLength();
    if (declared >= 0 && declared != bytes.length) {
      refuse("the body is not as long as Content-Length says");
    }
    refuse(asGuest(exchange::whyNoGuest));
    refuse(storability.obstacle());
    if (obstacle != null || !takeStream()) {
      release();
      return;
    }
    Freshness freshness = storability.freshness();
    Segment.Head head = storability.head();
    List<Segment> segments =
        ImmutableList.<Segment>builder()
            .add(head)
            .addAll(
                render.gavePlaceholders()
                    ? render.segmentsSoFar(text)
                    : List.of(PageReply.bytes(bytes, real)))
            .addAll(links)
            .build();
    storability.varies().forEach(name -> reads.saw(Input.header(name)));
    PageOptions options = exchange.pageOptions();
    List<String> tags =
        ImmutableList.<String>builder()
            .addAll(rule.policy().tags())
            .addAll(options.tags)
            .add(tag)
            .build();
    var policy =
        new Policy(Comparators.min(freshness.ttl(), options.ttl), freshness.stale(), null, tags);
    ended = true;
    NotCached notStored = asGuest(() -> render.finish(segments, policy));
    if (notStored == null) {
      CacheStatus.stored(real);
    } else {
      CacheStatus.forward(real, "miss", notStored.summary());
    }
    response.body.finish();
    new PageReply(state, (HttpServletRequest) request.getRequest(), real).sendBody(segments);
  }

  private <T extends @Nullable Object> T asGuest(Supplier<T> action) {
    return exchange.asGuest(new Dispatch(request, real), action);
  }

  private boolean takeStream() throws IOException {
    try {
      real.getOutputStream();
      return true;
    } catch (IllegalStateException writerWasTaken) {
      refuse(PageStorability.SENT_AROUND);
      return false;
    }
  }

  /** Takes back what the application did to the response, but for the cookie of a new session. */
  private void startOver() {
    List<String> cookies = response.setsCookie ? List.of() : storability.newCookies().toList();
    real.reset();
    scope
        .headers()
        .forEach(
            (name, values) -> {
              real.setHeader(name, values.get(0));
              values.stream().skip(1).forEach(value -> real.addHeader(name, value));
            });
    cookies.stream()
        .filter(cookie -> !real.getHeaders("Set-Cookie").contains(cookie))
        .forEach(cookie -> real.addHeader("Set-Cookie", cookie));
    response.forget();
  }

  /** Lists a link that a filter has rewritten, for each hit to check. */
  void addLink(Segment.Effect link) {
    links.add(link);
  }

  /** Keeps the page out of the store for the first reason given; null is none. */
  void refuse(@Nullable String reason) {
    obstacle = obstacle != null ? obstacle : reason;
  }

  /**
   * Stops holding the body back if the page cannot be stored. One that may still write a
   * placeholder is held to its end, unless that could be for ever.
   */
  void streamIfUnstorable() throws IOException {
    refuse(storability.obstacle());
    if (obstacle != null
        && (!render.gavePlaceholders() || storability.isStream() || storability.isTooLarge())) {
      release();
    }
  }

  void giveUp(String reason) throws IOException {
    refuse(reason);
    if (response.body.isHeld() && !runAgain) {
      release();
    }
  }

  void goesAsync() {
    PageBody.quietly(() -> giveUp("the request is asynchronous"));
  }

  private void release() throws IOException {
    CacheStatus.forward(real, "miss", requireNonNull(obstacle));
    byte[] bytes = response.body.bytes();
    if (response.body.isHeld()) {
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
   * A header that a filter set may differ on every request, so a page that reads it is keyed by it.
   */
  void readsHeader(String name) {
    if (!ended && scope.headers().containsKey(name) && !ROUTINE_HEADERS.has(name)) {
      render.recorder().saw(PageInputs.responseHeader(name));
    }
  }
}
