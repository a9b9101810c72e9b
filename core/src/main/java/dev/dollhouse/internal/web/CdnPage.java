package dev.dollhouse.internal.web;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.PageSpec;
import dev.dollhouse.internal.cdn.CdnClient;
import dev.dollhouse.internal.purge.PurgeLogReplica;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Segment;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a CDN may keep the reply to one request under a {@code cdn} rule. The reply is
 * private until a page has been {@linkplain #offer offered}, {@linkplain #prepare prepared} and
 * {@linkplain #confirm confirmed}.
 */
final class CdnPage {
  static final Obstacle BODY_IS_OPEN =
      Obstacle.of(
          "a filter may change its body",
          "What a filter writes has no tags and may be personal. Keep the filter off these pages, or take cdn off the rule.");

  /** How long the CDN keeps a page from a node whose release is being replaced. */
  private static final long OUTDATED_MILLIS = 10_000;

  /** Holds some dozens of tags. */
  private static final int MIN_ROOM = 300;

  private static final Obstacle HOLDS_TOKEN =
      Obstacle.of(
          "it holds a CSRF token or nonce",
          "Leave that off these pages, as by fetching the token from a script, or take cdn off the rule.");
  private static final Obstacle STORE_IS_SLOW = Obstacle.reported("the store has not answered yet");

  private final ServletExchange exchange;
  private final Engine engine;
  private final CdnClient cdn;
  private final CdnResponse response;
  private final CdnKey key;
  private final PageSpec rule;
  private final PageInputs scope;
  private final CdnHistory history;

  /** Stands for what the filters have loaded, which is in no tag of the entry. */
  private final Stamp ofFilters;

  private long freshUntil;
  private @Nullable Stamp page;
  private final List<String> tokens = new ArrayList<>(0);
  private String vary = "";
  private boolean mayBeUnique;
  private @Nullable Obstacle obstacle;

  /** Call it before the page is looked up, with the request state muted. */
  CdnPage(
      ServletExchange exchange,
      CdnResponse response,
      CdnKey key,
      PageSpec rule,
      PageInputs scope,
      CdnHistory history) {
    this.exchange = exchange;
    this.engine = exchange.state.engine();
    this.cdn = requireNonNull(engine.cdn());
    this.response = response;
    this.key = key;
    this.rule = rule;
    this.scope = scope;
    this.history = history;
    Set<String> tags = new LinkedHashSet<>();
    this.freshUntil =
        Math.min(
            exchange.state.loads().addTagsTo(tags), exchange.state.requestValues().addTagsTo(tags));
    Stamp start = engine.stampOf(exchange.state);
    this.ofFilters = new Stamp(start.position(), tags, start.began());
  }

  /** Takes the entry that the reply is made of, and its key. The request state must be muted. */
  void offer(Entry entry, Stream<Input> inputs, boolean isHit) {
    page = entry.stamp();
    freshUntil = Math.min(freshUntil, entry.lifetime().freshUntil());
    key.addPage(scope, inputs);
    // The engine has not seen these tags unless it has stored the entry.
    engine.usage().add(ofFilters);
    if (!isHit) {
      engine.usage().add(page);
    }
    HttpServletRequest request = scope.request();
    for (String attribute : engine.settings().tokenAttributes()) {
      if (request.getAttribute(attribute) instanceof String token && !token.isEmpty()) {
        tokens.add(token);
      }
    }
    if (request.getSession(false) != null
        || Getter.cookies(request).anyMatch(cookie -> cookie.getName().equals(CookieNames.CSRF))) {
      // A filter may put something of either in a header.
      obstacle = Obstacle.reported("the visitor has a session or a CSRF cookie");
    } else {
      obstacle = key.obstacle();
    }
    // What other code has made may be new each time, as a nonce is.
    boolean hasNewContext = history.isNew(scope.context());
    mayBeUnique = !isHit && (hasNewContext || key.hasComputedPart());
  }

  /** Sets the headers that the filters must find, for a page that is sent as it is stored. */
  void prepare(HttpServletResponse inner, Segment.Delivery delivery, boolean hasTokens) {
    if (hasTokens) {
      obstacle = HOLDS_TOKEN;
    }
    if (obstacle != null) {
      return;
    }
    Directives control = Directives.of(inner.getHeaders(CdnResponse.CACHE_CONTROL));
    if (control.items().isEmpty()
        || (rule.ignoresNoCache() && control.has("no-cache") && !control.has("private"))) {
      // Browsers cannot be purged, so they ask the CDN each time.
      inner.setHeader(CdnResponse.CACHE_CONTROL, "no-cache");
    }
    List<String> names = Vary.add(inner, key.vary());
    vary = String.join(", ", names);
    if (delivery.hasVisitorsLocale() && !Vary.has(names, "Accept-Language")) {
      // Content-Language would name this visitor's language to all others.
      inner.setLocale(null);
    }
  }

  /** Shares the page if it is still right. Call it just before the body is written. */
  void confirm(boolean hasOwnStatus) {
    Obstacle why = obstacle != null ? obstacle : inHeaders(hasOwnStatus);
    why = why != null ? why : share();
    if (why != null) {
      refuse(why);
    }
  }

  private @Nullable Obstacle inHeaders(boolean hasOwnStatus) {
    Directives control = Directives.of(response.getHeaders(CdnResponse.CACHE_CONTROL));
    String cookie = response.getHeader(CdnResponse.SET_COOKIE);
    if (cookie != null) {
      return Obstacle.of(
          "a filter sets the cookie " + PageStorability.nameOfCookie(cookie),
          "If it does so for every guest, stop it on these pages.");
    } else if (control.has("private") || control.has("no-store") || !hasOwnStatus) {
      return Obstacle.of(
          "a filter says private or no-store, or sets a status",
          "If it does so for every guest, stop it on these pages.");
    } else if (tokens.stream().anyMatch(response::holds)) {
      return HOLDS_TOKEN;
    } else if (response.setsOwnControl()) {
      return Obstacle.of(
          "the application sets " + cdn.cdn().controlHeader(), "Leave that to Dollhouse.");
    }
    return null;
  }

  /** Returns why it could not, or null. */
  private @Nullable Obstacle share() {
    if (mayBeUnique) {
      return Obstacle.reported("its key has not been seen twice");
    }
    Stamp stamp = requireNonNull(page);
    if (!vary.equals(response.getHeader(Vary.HEADER))) {
      // A filter may have replaced it.
      Vary.add(response, vary);
    }
    int room = response.measureRoom() - MIN_ROOM;
    if (room < MIN_ROOM) {
      return Obstacle.of("its other headers leave no room for tags", "Send under 6 KB of them.");
    }
    String tags = cdn.headerFor(stamp, ofFilters.tags(), room, exchange.state.budget());
    // Only now, since the sender passes over a purge until it knows of the page's kinds of tag.
    engine.purging().fireDue();
    PurgeLogReplica replica = engine.replica();
    if (tags == null || replica.lags()) {
      return STORE_IS_SLOW;
    } else if (!replica.holds(stamp) || !replica.holds(ofFilters)) {
      return Obstacle.reported("it was purged meanwhile");
    }
    long seconds =
        Math.min(freshUntil - engine.now(), cdn.isOutdated() ? OUTDATED_MILLIS : Long.MAX_VALUE)
            / 1000;
    if (seconds <= 0) {
      return Obstacle.reported("it is stale or about to expire");
    }
    // A CDN counts from when the page's age was zero.
    long age =
        Directives.parseSeconds(requireNonNullElse(response.getHeader("Age"), "")).toSeconds();
    exchange.status.cdn(response, "shared");
    response.share(
        tags, age + seconds, () -> exchange.status.cdn(response, "a filter changed its headers"));

    return null;
  }

  /** Leaves the reply private, and says why. */
  void refuse(Obstacle why) {
    exchange.status.cdn(response, why.detail());
    history.keptPrivate(scope.route().block, why);
  }
}
