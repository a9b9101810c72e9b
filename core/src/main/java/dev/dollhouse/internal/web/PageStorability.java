package dev.dollhouse.internal.web;

import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.internal.block.BlockRender;
import dev.dollhouse.internal.block.Cause;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.PageSpec;
import dev.dollhouse.internal.key.Names;
import dev.dollhouse.internal.store.Segment;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether the reply made so far may be stored, for how long, and with which headers. */
record PageStorability(
    PageSpec rule,
    ServletExchange exchange,
    BlockRender render,
    PageInputs scope,
    HttpServletResponse real,
    PageResponse response) {
  static final Obstacle WRAPPER_BYPASSED =
      Obstacle.of(
          "the response was sent around the filter",
          "Write to the response that the servlet is given.");

  static final Obstacle FAILED = Obstacle.expected("the application failed");

  private static final Names STREAMS = Names.of("text/event-stream*", "multipart/x-mixed-replace*");
  private static final Names NOT_STORED =
      Names.of(
          "Connection",
          "Keep-Alive",
          "Proxy-*",
          "TE",
          "Trailer",
          "Transfer-Encoding",
          "Upgrade",
          "Age",
          "Set-Cookie");

  Freshness freshness() {
    String expires = response.ownHeader("Expires");
    // Jetty adds a past Expires of its own to any reply that sets a cookie.
    if (expires == null && !real.containsHeader("Set-Cookie")) {
      expires = real.getHeader("Expires");
    }
    return Freshness.of(
        rule,
        real,
        expires,
        response.ownHeader("Date"),
        exchange.state.engine().settings().clock().instant());
  }

  /** Returns why the page cannot be stored, as far as that is known by now. */
  @Nullable Obstacle obstacle() {
    NotCached refusal = render.recorder().refusal();
    String cookie = cookie();
    if (!exchange.isCacheable() || exchange.pageOptions().skipped) {
      return Obstacle.OPTED_OUT;
    } else if (!rule.statuses().contains(real.getStatus())) {
      return Obstacle.expected("status " + real.getStatus());
    } else if (exchange.pageOptions().handledError
        && real.getStatus() == HttpServletResponse.SC_OK) {
      // An exception handler's reply is stored only with a status such as 301 or 404, which says
      // that the answer lasts. With 200, the failure may be a passing one.
      return FAILED;
    } else if (cookie != null) {
      return new Obstacle(
          "the page sets a cookie",
          List.of(
              Cause.of(
                  "the page sets the cookie `" + cookie + '`',
                  "Set it in a filter, which runs on a hit too, and add `dollhouse.guest.cookies="
                      + cookie
                      + "`.")));
    } else if (isStream()) {
      return Obstacle.expected("the response is a stream");
    } else if (isTooLarge()) {
      return Obstacle.expected("the response is over 8 MB");
    } else if (varies().contains("*")) {
      return Obstacle.of(
          "the response says Vary: *", "Name the headers that it depends on instead.");
    } else if (real.isCommitted()) {
      return WRAPPER_BYPASSED;
    }
    return refusal != null ? obstacleOf(refusal) : freshness().obstacle();
  }

  Obstacle obstacleOf(NotCached refusal) {
    String attribute = exchange.pageOptions().changedSessionAttribute;
    if (attribute == null) {
      return Obstacle.of(refusal);
    } else if (Cause.isOfBean(attribute)) {
      return new Obstacle(refusal.summary(), List.of(Cause.sessionAttribute(attribute)));
    }
    return new Obstacle(
        refusal.summary(),
        List.of(
            Cause.of(
                "the page changes the session attribute `" + attribute + '`',
                "Change it in a filter, which runs on a hit too, and add `dollhouse.guest.session-attributes="
                    + attribute
                    + "`.")));
  }

  /** Returns the name of a cookie that the page has set, other than a new session's. */
  private @Nullable String cookie() {
    if (response.cookie != null) {
      return response.cookie;
    }
    return newCookies()
        .filter(
            line ->
                !scope.unwatched(
                    () -> exchange.guests().isHarmless(line, scope.request(), exchange.visitors())))
        .map(PageStorability::nameOfCookie)
        .findFirst()
        .orElse(null);
  }

  static String nameOfCookie(String line) {
    return line.substring(0, Math.max(0, line.indexOf('='))).strip();
  }

  boolean isStream() {
    return STREAMS.has(requireNonNullElse(real.getContentType(), ""));
  }

  boolean isTooLarge() {
    return Math.max(response.declaredLength(), response.body.size()) > BlockRender.MAX_ENTRY_BYTES;
  }

  /**
   * Returns the {@code Set-Cookie} lines added since the page began, including any added through a
   * response that a filter kept.
   */
  Stream<String> newCookies() {
    List<String> before = scope.headers().getOrDefault("Set-Cookie", List.of());
    return real.getHeaders("Set-Cookie").stream().filter(cookie -> !before.contains(cookie));
  }

  /** Returns the headers that the application or its filters say the page varies by. */
  Set<String> varies() {
    Set<String> names = new TreeSet<>(Directives.of(real.getHeaders("Vary")).items().keySet());
    if (!real.containsHeader("Content-Encoding")) {
      // The cache handles the encoding itself. If the application read this header, it is in the
      // key anyway.
      names.remove("accept-encoding");
    }
    return names;
  }

  Segment.Head head(Freshness freshness) {
    Directives hopByHop = Directives.of(real.getHeaders("Connection"));
    List<Segment.Header> headers =
        response.headers.stream()
            .filter(
                header ->
                    !NOT_STORED.has(header.name())
                        && !hopByHop.has(header.name().toLowerCase(Locale.ROOT)))
            .map(
                header ->
                    new Segment.Header(
                        header.name(), header.replaces(), render.segmentsSoFar(header.value())))
            .toList();
    return new Segment.Head(
        real.getStatus(),
        real.getContentType(),
        response.locale,
        headers,
        exchange.state.engine().now() - freshness.age().toMillis());
  }
}
