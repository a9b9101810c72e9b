package dev.dollhouse.internal.web;

import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.block.Tokens;
import dev.dollhouse.internal.key.Names;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Segment;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.SessionTrackingMode;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tracks how one request's response rewrites links in {@code encodeURL}.
 *
 * <p>A container only adds the session id. For a visitor whose links get one, nothing with a link
 * is stored or served.
 *
 * <p>An application's filter may do anything, such as move images to a host that a header chose.
 * Two things cover that. The key holds the filter's results for some sample links, so each way of
 * rewriting gets its own entry. And since samples cannot cover every rule, the entry lists each of
 * its links with the result. It is a hit only if all of them come out the same again.
 */
final class Links {
  /** Why nothing is stored for a visitor whose links hold the session id. */
  static final NotCached IN_LINKS = new NotCached.NothingToFix("its links hold the session id");

  private static final String LINK = "LINK ";
  private static final String REDIRECT = "REDIRECT ";

  private static final List<String> SAMPLES =
      List.of(
          "/",
          "/sample",
          "/static/sample.png",
          "/assets/sample.jpg",
          "/img/sample.svg",
          "/images/sample.webp",
          "/media/sample.gif",
          "/css/sample.css",
          "/js/sample.js",
          "/resources/sample.woff2",
          "/files/sample.pdf");

  /** A path parameter such as {@code ;jsessionid}, or a parameter long enough to be a token. */
  private static final Pattern PERSONAL = Pattern.compile(";|=[\\w%.+-]{20,}");

  private final ServletExchange exchange;
  private @Nullable ServletResponse searched;
  private @Nullable ServletResponse rewriter;
  private @Nullable Boolean personal;

  /**
   * Whether this guest page's session was started by a JSP's own set-up, or null if nothing has
   * started one.
   */
  private @Nullable Boolean startedByJsp;

  private @Nullable List<@Nullable String> samples;
  private boolean isAskingFilter;
  private final Map<Input, @Nullable String> results = new HashMap<>();

  Links(ServletExchange exchange) {
    this.exchange = exchange;
  }

  /** Tells whether this class is calling the filters' {@code encodeURL} at this moment. */
  boolean isAskingFilter() {
    return isAskingFilter;
  }

  /** Forgets all results, as when a session has started. */
  void forget() {
    personal = null;
    samples = null;
    results.clear();
  }

  /** Notes that code is starting a session. */
  void startsSession() {
    if (startedByJsp == null && exchange.page != null) {
      startedByJsp =
          Callers.ofRequest(1, Names.of()).stream()
                  .anyMatch(frame -> frame.getClassName().startsWith("org.apache.jasper."))
              && exchange
                  .request()
                  .getServletContext()
                  .getEffectiveSessionTrackingModes()
                  .contains(SessionTrackingMode.COOKIE);
    }
  }

  /**
   * Removes the session id from a link, if the session is empty and exists only because every JSP
   * starts one. A hit would have no such session, and so no id in its links.
   */
  String withoutUnusedSession(String link) {
    if (!Boolean.TRUE.equals(startedByJsp) || link == null || link.indexOf(';') < 0) {
      return link;
    }
    HttpServletRequest request = exchange.request();
    Object id =
        exchange.state.unwatched(
            () ->
                Guests.choicesInSession(request) == null
                    ? Getter.ofSession(request, HttpSession::getId)
                    : null);
    return id == null
        ? link
        : link.replaceFirst(";[^;=/?#]+=" + Pattern.quote(id.toString()) + "[^;/?#]*", "");
  }

  /** Tells whether a filter of the application has its own {@code encodeURL}. */
  @SuppressWarnings("ReferenceEquality")
  private boolean hasRewriter() {
    if (searched != exchange.response()) {
      searched = exchange.response();
      ServletResponse found = Wrappers.linkRewriter(searched);
      if (found != rewriter) {
        rewriter = found;
        forget();
      }
    }
    return rewriter != null;
  }

  /** Tells whether this visitor's links gain a session id or a token. */
  boolean arePersonal() {
    boolean hasRewriter = hasRewriter();
    Boolean known = personal;
    if (known == null) {
      String link = exchange.request().getContextPath() + '/';
      String result = resultOf(new Input(Input.Kind.REQUEST, LINK + link));
      known =
          !link.equals(result)
              && (!hasRewriter || result == null || PERSONAL.matcher(result).find());
      personal = known;
    }
    return known;
  }

  /**
   * Returns the sample links as the application's filters rewrite them, or null if no filter
   * rewrites links.
   */
  @Nullable List<@Nullable String> samples() {
    if (hasRewriter() && samples == null) {
      String start = LINK + exchange.request().getContextPath();
      List<@Nullable String> found = new ArrayList<>();
      SAMPLES.forEach(path -> found.add(resultOf(new Input(Input.Kind.REQUEST, start + path))));
      samples = found;
    }
    return samples;
  }

  /** Makes the render in progress, if any, depend on how a link was rewritten. */
  void record(String url, boolean isRedirect, String result) {
    RenderRecorder reads = exchange.state.recording();
    if (reads == null) {
      return;
    }
    reads.linked();
    reads.saw(Getter.LINKS.input);
    exchange.state.mute();
    try {
      if (arePersonal()) {
        reads.refuse(IN_LINKS);
      } else if (hasRewriter()) {
        // A token in the query differs in each request, so such a link is checked without its
        // query.
        String stable = Tokens.isIn(exchange.state, url) ? url.split("\\?", 2)[0] : url;
        var link = new Input(Input.Kind.REQUEST, (isRedirect ? REDIRECT : LINK) + stable);
        if (!Tokens.isIn(exchange.state, stable)) {
          keep(reads, link, stable.equals(url) ? result : resultOf(link));
        }
      }
    } finally {
      exchange.state.unmute();
    }
  }

  private void keep(RenderRecorder reads, Input link, @Nullable String result) {
    PageRender page = exchange.page;
    if (page != null) {
      page.links.add(new Segment.Effect(link, result));
    }
    reads.assign(link, result);
  }

  /**
   * Tells whether an effect is a link that an entry lists, rather than a change to the response.
   */
  static boolean isLink(Segment.Effect effect) {
    String name = effect.target().name();
    return effect.target().kind() == Input.Kind.REQUEST
        && (name.startsWith(LINK) || name.startsWith(REDIRECT));
  }

  /** Tells whether an entry's link comes out the same in this request. */
  boolean isSame(Segment.Effect link) {
    return hasRewriter() && Objects.equals(link.value(), resultOf(link.target()));
  }

  /** Passes a link of an inner block's hit to the enclosing render. */
  void passToEnclosing(Segment.Effect link) {
    RenderRecorder reads = exchange.state.recording();
    if (reads != null) {
      keep(reads, link.target(), (String) link.value());
    }
  }

  /** Returns null if the filter throws, as it may for a sample that is no file. */
  private @Nullable String resultOf(Input link) {
    if (results.containsKey(link)) {
      return results.get(link);
    }
    String url = link.name().substring(link.name().indexOf(' ') + 1);
    String result;
    exchange.state.mute();
    isAskingFilter = true;
    try {
      result =
          link.name().startsWith(LINK)
              ? withoutUnusedSession(exchange.response().encodeURL(url))
              : exchange.response().encodeRedirectURL(url);
    } catch (RuntimeException e) {
      result = null;
    } finally {
      isAskingFilter = false;
      exchange.state.unmute();
    }
    results.put(link, result);
    return result;
  }
}
