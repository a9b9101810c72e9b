package dev.dollhouse.internal.web;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Streams;
import dev.dollhouse.internal.block.BlockRender;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.PageSpec;
import dev.dollhouse.internal.store.Segment;
import jakarta.servlet.http.HttpServletResponse;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says whether, for how long and with which headers the reply made so far may be stored. */
record PageStorability(
    PageSpec rule,
    ServletExchange exchange,
    BlockRender render,
    PageInputs scope,
    PageRequest request,
    HttpServletResponse real,
    PageResponse response) {
  static final String SENT_AROUND = "the response was sent around the filter";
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
          "Date",
          "Set-Cookie",
          CacheStatus.HEADER);

  Freshness freshness() {
    // Jetty adds a past Expires of its own to any reply that sets a cookie.
    String expires =
        Streams.findLast(
                response.headers.stream()
                    .filter(header -> header.name().equalsIgnoreCase("Expires"))
                    .map(PageResponse.Header::value))
            .orElseGet(() -> real.containsHeader("Set-Cookie") ? null : real.getHeader("Expires"));
    return Freshness.of(rule, real, expires, exchange.state.engine().settings().clock().instant());
  }

  /** Returns why the page cannot be stored, as far as that is known by now. */
  @Nullable String obstacle() {

    NotCached refusal = render.recorder().refusal();
    if (!exchange.isCacheable() || exchange.pageOptions().skipped) {
      return PageOptions.SKIPPED;
    } else if (!rule.statuses().contains(real.getStatus())) {
      return "status " + real.getStatus();
    } else if (response.setsCookie
        || newCookies()
            .anyMatch(
                cookie ->
                    !exchange.state.unwatched(
                        () ->
                            exchange.guests().isHarmless(cookie, request, exchange.visitors())))) {
      return "the page sets a cookie";
    } else if (isStream()) {
      return "the response is a stream";
    } else if (isTooLarge()) {
      return "the response is over 8 MB";
    } else if (varies().contains("*")) {
      return "the response says Vary: *";
    } else if (real.isCommitted()) {
      return SENT_AROUND;
    }
    return refusal != null ? refusal.summary() : freshness().obstacle();
  }

  boolean isStream() {
    return STREAMS.has(requireNonNullElse(real.getContentType(), ""));
  }

  boolean isTooLarge() {
    return Math.max(response.declaredLength(), response.body.size()) > BlockRender.MAX_ENTRY_BYTES;
  }

  /** Returns the cookies set since the page began, also through a response that a filter kept. */
  Stream<String> newCookies() {
    List<String> before = scope.headers().getOrDefault("Set-Cookie", List.of());
    return real.getHeaders("Set-Cookie").stream().filter(cookie -> !before.contains(cookie));
  }

  /** Returns the headers that the application itself says it varies by. */
  Set<String> varies() {
    List<String> lines =
        response.headers.stream()
            .filter(header -> header.name().equalsIgnoreCase("Vary"))
            .map(PageResponse.Header::value)
            .toList();
    Set<String> names = new HashSet<>(Directives.of(lines).items().keySet());
    if (!real.containsHeader("Content-Encoding")) {
      // If the application looked at it, that has been learned.
      names.remove("accept-encoding");
    }
    return names;
  }

  Segment.Head head() {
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
        exchange.state.engine().now() - Freshness.age(real).toMillis());
  }
}
