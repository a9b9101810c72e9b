package dev.dollhouse.internal.web;

import static dev.dollhouse.internal.key.Log.log;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Ascii;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import dev.dollhouse.internal.block.BlockRender;
import dev.dollhouse.internal.block.BlockRunner;
import dev.dollhouse.internal.block.Cause;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Lookup;
import dev.dollhouse.internal.block.PageSpec;
import dev.dollhouse.internal.key.Heap;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.Tags;
import dev.dollhouse.internal.read.InputRead;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Caches whole pages for guests. Start with {@link #serve}.
 *
 * <p>To the engine, a page is one more block, whose body is the servlet. It is keyed by what the
 * application reads, and inherits the reads and tags of the blocks inside it.
 */
public final class Pages {
  private static final int MAX_URL_LENGTH = 900;

  private static final int MAX_ROUTES = Heap.fit(10_000);
  private static final Obstacle NO_KEY =
      Obstacle.reported("a thread-local or the tenant has no cache key");
  private static final Set<String> SAFE_METHODS = Set.of("GET", "HEAD", "OPTIONS", "TRACE");
  private static final List<String> PARTIAL =
      List.of("Range", "If-Match", "If-Unmodified-Since", "Upgrade");

  private final Engine engine;
  private final List<PageSpec> rules;
  private final Map<String, RuleMonitor> monitors = new HashMap<>();
  private final Cache<List<Object>, Boolean> cookies = PageCookies.newCache();
  private final CdnHistory cdnHistory = new CdnHistory();
  private final Cache<Route.Id, Route> routes =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_ROUTES).build();

  /**
   * The tags of the pages that a POST or similar request is changing. Those pages bypass the cache
   * meanwhile, since the POST's redirect may reach the browser before its purge is made.
   */
  private final Multiset<String> changing = ConcurrentHashMultiset.create();

  /** Why pages are off, or null if they are on. */
  private final @Nullable Obstacle off;

  /**
   * Sets up the engine's page rules.
   *
   * @param laterFilters the names of the filters that may run after {@code WatchFilter}. If there
   *     are any, pages are off, since a hit would skip them.
   */
  public Pages(Engine engine, Collection<String> laterFilters) {
    this.engine = engine;
    this.rules = engine.settings().pages();
    this.off =
        laterFilters.isEmpty() ? null : Obstacle.reported("a filter may come after Dollhouse");
    rules.forEach(
        rule ->
            monitors.put(
                rule.pattern(),
                new RuleMonitor(new Route(engine, new Route.Id(rule.pattern(), "")).block)));
    if (off != null && !rules.isEmpty()) {
      log.warn(
          "Pages are not cached because the filters {} may run after Dollhouse's, and a hit would skip them. Map them by URL"
              + " pattern or in web.xml, and let DollhouseInitializer register Dollhouse's.",
          laterFilters);
    }
  }

  /** Returns the tag of the pages with the request's path, whatever their query. */
  private static String tagOf(HttpServletRequest request) {
    return Tags.normalize(Ascii.truncate("page:" + pathOf(request), Tags.MAX_LENGTH, ""));
  }

  /**
   * Returns the decoded path within the application, without a welcome file that was added to it.
   */
  private static String pathOf(HttpServletRequest request) {
    String path = mappedPath(request);
    return request.getRequestURI().endsWith("/")
        ? path.substring(0, path.lastIndexOf('/') + 1)
        : path;
  }

  private static String mappedPath(HttpServletRequest request) {
    String info = request.getPathInfo();
    return info == null ? request.getServletPath() : request.getServletPath() + info;
  }

  /**
   * Returns the request with the path that the visitor asked for, before any filter forwarded it.
   */
  private static HttpServletRequest addressed(
      ServletExchange exchange, HttpServletRequest request) {
    return request.getDispatcherType() == DispatcherType.FORWARD ? exchange.original() : request;
  }

  /** Returns the rule that a request falls under, or null. */
  public @Nullable PageSpec ruleFor(ServletExchange exchange, HttpServletRequest dispatched) {
    return rules.isEmpty() ? null : ruleAmong(rules, addressed(exchange, dispatched));
  }

  static @Nullable PageSpec ruleAmong(List<PageSpec> rules, HttpServletRequest request) {
    PageSpec rule = best(rules, pathOf(request));
    // A folder's address may have been mapped to a welcome file, which a rule may name.
    return rule == null && request.getRequestURI().endsWith("/")
        ? best(rules, mappedPath(request))
        : rule;
  }

  private static @Nullable PageSpec best(List<PageSpec> rules, String path) {
    PageSpec best = null;
    int score = 0;
    for (PageSpec rule : rules) {
      int match = rule.match(path);
      best = match > score ? rule : best;
      score = Math.max(score, match);
    }
    return best;
  }

  /**
   * Answers a request from the cache. On a miss it runs the application, and stores the page if it
   * can.
   */
  public void serve(
      PageSpec rule,
      ServletExchange exchange,
      HttpServletRequest request,
      HttpServletResponse response,
      FilterChain application)
      throws IOException, ServletException {
    String method = request.getMethod();
    if (!method.equals("GET") && !method.equals("HEAD")) {
      exchange.status.forward(response, "method", "the method is not GET or HEAD");
      change(tagOf(addressed(exchange, request)), request, response, application);
      return;
    }
    RuleMonitor monitor = requireNonNull(monitors.get(rule.pattern()));
    exchange.setRule(rule);
    var guest = new PageRequest(request, exchange);
    var asGuest = new Dispatch(guest, response);
    Obstacle obstacle =
        exchange.asGuest(
            new Dispatch(request, response), () -> obstacle(rule, exchange, request, guest));
    Route route =
        obstacle != null
            ? null
            : routes.get(Route.Id.of(rule, exchange.path), id -> new Route(engine, id));
    PageKey key =
        route == null
            ? null
            : exchange.asGuest(asGuest, () -> PageKey.of(exchange, guest, route.leftAttributes()));
    if (route == null || key == null) {
      Obstacle why = requireNonNullElse(obstacle, NO_KEY);
      exchange.status.forward(response, "bypass", why.detail());
      monitor.bypassed(why);
      application.doFilter(request, response);
      return;
    }

    var scope =
        new PageInputs(
            exchange,
            guest,
            response,
            route,
            key,
            new PageCookies(cookies, route.id, guest, exchange.visitors()));
    CdnPage cdn = exchange.pageForCdn(rule, scope, cdnHistory);
    var runner = new BlockRunner(route.block, exchange.state, List.of());
    Lookup lookup =
        exchange.asGuest(
            asGuest, () -> method.equals("GET") ? runner.open(scope) : runner.peek(scope));
    if (lookup instanceof Lookup.Hit hit) {
      monitor.hit();
      if (cdn != null) {
        exchange.asGuest(asGuest, () -> cdn.offer(hit.entry(), InputRead.allIn(hit.reads()), true));
      }
      new PageReply(exchange, request, response, hit.segments(), cdn).replay(scope.knownLocale());
    } else if (lookup instanceof BlockRender render) {
      new PageRender(
              rule,
              monitor,
              tagOf(addressed(exchange, request)),
              exchange,
              render,
              scope,
              response,
              cdn)
          .run(application);
    } else {
      exchange.status.forward(response, "miss", "HEAD does not store");
      application.doFilter(request, response);
    }
  }

  private @Nullable Obstacle obstacle(
      PageSpec rule, ServletExchange exchange, HttpServletRequest request, PageRequest guest) {
    if (off != null) {
      return off;
    } else if (!exchange.isCacheable() || !engine.isOn() || exchange.pageOptions().skipped) {
      return Obstacle.OPTED_OUT;
    } else if (exchange.path.length() > MAX_URL_LENGTH
        || (exchange.query != null && exchange.query.length() > 4 * MAX_URL_LENGTH)) {
      return Obstacle.expected("the URL is too long");
    } else if (!changing.isEmpty() && changing.contains(tagOf(addressed(exchange, request)))) {
      return Obstacle.expected("a request is changing the page");
    }
    int status = exchange.response().getStatus();
    if (status != HttpServletResponse.SC_OK) {
      return Obstacle.expected("a filter has set status " + status);
    }
    for (String header : PARTIAL) {
      // "Upgrade: h2c" only offers HTTP/2, and the client accepts an ordinary reply.
      String value = request.getHeader(header);
      if (value != null && !value.equals("h2c")) {
        return Obstacle.expected("header " + header);
      }
    }
    if (request.getHeader("Cache-Control") != null
        && Directives.of(Getter.list(request.getHeaders("Cache-Control"))).has("no-store")) {
      return Obstacle.expected("the request says no-store");
    }
    Obstacle visitor = exchange.whyNotGuest();
    if (visitor != null) {
      return visitor;
    }
    String parameter = rule.parameters() == null ? null : guest.parameterOutside(rule.parameters());
    if (parameter != null) {
      return new Obstacle("parameter " + parameter, List.of(Cause.parameter(parameter)));
    }
    return rule.condition().test(exchange.state)
        ? null
        : Obstacle.expected("the rule's condition is false");
  }

  /**
   * Runs a request that may change a page, such as a POST, and purges that page if the request
   * succeeds.
   */
  private void change(
      String tag, HttpServletRequest request, HttpServletResponse response, FilterChain application)
      throws IOException, ServletException {
    if (SAFE_METHODS.contains(request.getMethod())) {
      application.doFilter(request, response);
      return;
    }

    Runnable end =
        () -> {
          if (response.getStatus() < HttpServletResponse.SC_BAD_REQUEST) {
            engine.purging().purge(List.of(Purge.tag(tag)));
          }
          changing.remove(tag);
        };
    changing.add(tag);
    try {
      application.doFilter(request, response);
    } finally {
      if (request.isAsyncStarted()) {
        request.getAsyncContext().addListener(new OnComplete(end));
      } else {
        end.run();
      }
    }
  }

  private record OnComplete(Runnable action) implements AsyncListener {
    @Override
    public void onComplete(AsyncEvent event) {
      action.run();
    }

    @Override
    public void onStartAsync(AsyncEvent event) {
      event.getAsyncContext().addListener(this);
    }

    @Override
    public void onTimeout(AsyncEvent event) {}

    @Override
    public void onError(AsyncEvent event) {}
  }
}
