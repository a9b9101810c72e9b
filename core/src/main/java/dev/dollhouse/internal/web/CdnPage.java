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
 * Decides whether a CDN may keep the reply to one request under a {@code cdn} rule. The reply stays
 * private unless it passes three steps:
 *
 * <ol>
 *   <li>{@link #offer} checks the entry's key and the visitor.
 *   <li>{@link #prepare} sets {@code Cache-Control} and {@code Vary}, before the filters add their
 *       own headers.
 *   <li>{@link #confirm} checks the final headers and the purge log, and shares the reply.
 * </ol>
 */
final class CdnPage {
  static final Obstacle BODY_IS_OPEN =
      Obstacle.of(
          "a filter may change its body",
          "What a filter writes has no tags and may be personal. Keep the filter off these pages, or take cdn off the rule.");

  /** How long the CDN may keep a page from a node whose release is being replaced. */
  private static final long OUTDATED_MILLIS = 10_000;

  /** Bytes of headers that are kept spare, and also the least that the tags need. */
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

  /** The tags of the data that the filters have loaded, which the entry's own tags do not cover. */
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

  /**
   * Takes the entry that the reply is made from, and the inputs in its key. The request state must
   * be muted.
   */
  void offer(Entry entry, Stream<Input> inputs, boolean isHit) {
    page = entry.stamp();
    freshUntil = Math.min(freshUntil, entry.lifetime().freshUntil());
    key.addPage(scope, inputs);
    // Writes to these tags' data must cause purges from now on. TagUsage knows only the tags of
    // stored entries.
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
      // A filter may put the session id or the token in a header.
      obstacle = Obstacle.reported("the visitor has a session or a CSRF cookie");
    } else {
      obstacle = key.obstacle();
    }
    // A computed value may be new in every request, as a nonce is. Such a page is shared only once
    // it has had a hit.
    boolean hasNewContext = history.isNew(scope.context());
    mayBeUnique = !isHit && (hasNewContext || key.hasComputedPart());
  }

  /**
   * Sets {@code Cache-Control} and {@code Vary} before the filters return, so that Spring Security
   * does not add its default {@code no-store}.
   */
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
      // A browser's cache cannot be purged, so browsers must ask the CDN each time.
      inner.setHeader(CdnResponse.CACHE_CONTROL, "no-cache");
    }
    List<String> names = Vary.add(inner, key.vary());
    vary = String.join(", ", names);
    if (delivery.hasVisitorsLocale() && !Vary.has(names, "Accept-Language")) {
      // Content-Language would name this visitor's language to all others.
      inner.setLocale(null);
    }
  }

  /**
   * Shares the page if its headers allow that and it has not been purged. Call it just before the
   * body is written.
   */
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

  /** Shares the page and returns null, or returns why it could not. */
  private @Nullable Obstacle share() {
    if (mayBeUnique) {
      return Obstacle.reported("its key has not been seen twice");
    }
    Stamp stamp = requireNonNull(page);
    if (!vary.equals(response.getHeader(Vary.HEADER))) {
      // A filter has changed the header, and may have dropped names.
      Vary.add(response, vary);
    }
    int room = response.measureRoom() - MIN_ROOM;
    if (room < MIN_ROOM) {
      return Obstacle.of("its other headers leave no room for tags", "Send under 6 KB of them.");
    }
    String tags = cdn.headerFor(stamp, ofFilters.tags(), room, exchange.state.budget());
    // The purge log is checked only after the page's topics are published. Until then the sender
    // skips purges of those topics, so an earlier check could miss one.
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
    // A CDN subtracts the Age header from max-age, so add it.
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
