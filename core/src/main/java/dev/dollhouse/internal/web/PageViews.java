package dev.dollhouse.internal.web;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import dev.dollhouse.internal.block.ReadRecorder;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.mvc.SpringHandlers;
import dev.dollhouse.internal.store.Input;
import jakarta.servlet.ServletContext;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the views of a page that is being rendered for the cache depend on: their templates and the
 * locale. It is for Dollhouse's own adapters.
 */
public final class PageViews {
  /** The attribute of the {@code ServletContext} that holds its {@link Files}. */
  public static final String FILES = "dev.dollhouse.page.files";

  /** Knows the templates that a container runs by their paths. */
  public interface Files {
    /** Reports what a page depends on if it is sent to this path, or includes it. */
    void report(String path, PageViews page);
  }

  /**
   * Spring copies these for its functional routes in every request, even one that a controller then
   * takes.
   */
  private static final Set<Input> OF_ROUTING =
      Set.of(
          Input.header("accept-language"),
          Input.header("referer"),
          Input.header("user-agent"),
          Getter.ALL_HEADERS.input);

  private final Set<Input> readForRouting = new LinkedHashSet<>();
  private final ServletExchange exchange;
  private final RenderRecorder render;
  private final PageInputs scope;
  private final PageLocale locale;

  /** Every read, with its result if lookups repeat it. */
  private final Map<PageRead, @Nullable String> known = new LinkedHashMap<>();

  /**
   * The reads that wait for a block to end, or for the next read of the request, with their
   * results.
   */
  private final Map<PageRead, String> waiting = new LinkedHashMap<>();

  PageViews(ServletExchange exchange, RenderRecorder render, PageInputs scope) {
    this.exchange = exchange;
    this.render = render;
    this.scope = scope;
    this.locale = new PageLocale(scope, this);
  }

  /** Returns those of this thread's page, or null if it is rendering none for the cache. */
  public static @Nullable PageViews current() {
    RequestState state = RequestState.current();
    PageRender page =
        state != null && state.web() instanceof ServletExchange exchange ? exchange.page : null;
    return page == null ? null : page.views;
  }

  public ServletContext application() {
    return scope.request().getServletContext();
  }

  public PageLocale locale() {
    return locale;
  }

  public boolean has(PageRead read) {
    return known.containsKey(read);
  }

  /** Makes the page depend on a read. */
  void add(PageRead read) {
    if (!has(read)) {
      add(read, scope.unwatched(() -> read.read(scope)));
    }
  }

  /**
   * Makes the page depend on a read that has been made.
   *
   * @param result null if it can never give another, so that no lookup need make it
   */
  public void add(PageRead read, @Nullable String result) {
    if (!has(read)) {
      boolean isRepeated = result != null && scope.route().canRepeat(read);
      known.put(read, isRepeated ? result : null);
      if (isRepeated) {
        waiting.put(read, requireNonNull(result));
      }
    }
  }

  /**
   * Makes each read once more, now that the servlet has returned, to learn which a lookup can make.
   */
  void verify() {
    known.forEach(
        (read, result) -> {
          if (result != null) {
            scope.route().repeated(read, givesAgain(read, result));
          }
        });
  }

  private boolean givesAgain(PageRead read, String result) {
    try {
      return scope.unwatched(() -> read.read(scope)).equals(result);
    } catch (RuntimeException needsTheServlet) {
      return false;
    }
  }

  /** Ends the page within a time, whatever its rule says. */
  public void expireWithin(Duration time) {
    PageOptions options = exchange.pageOptions();
    options.ttl = Comparators.min(options.ttl, time);
  }

  /** Hears that the container runs what is at a path. */
  void dispatched(String path) {
    if (application().getAttribute(FILES) instanceof Files files) {
      files.report(path, this);
    }
  }

  /**
   * Hears that code asks the request for an input, and tells whether that need not be keyed. What
   * came before goes into the key first, since it may be why the code asks.
   */
  boolean explains(Input input) {
    record(false);
    if (OF_ROUTING.contains(input) && Callers.isRouting()) {
      readForRouting.add(input);
      return true;
    }
    return locale.explains(input);
  }

  /** Hears that code asks the request for its cookies. */
  void asksForCookies() {
    if (!explains(PageCookies.NAMES)) {
      render.saw(
          scope
              .cookies()
              .asked(
                  PageLocale.HAS_MVC
                      ? scope.unwatched(() -> SpringHandlers.of(scope.request()))
                      : null));
    }
  }

  void blockRead(Input input) {
    locale.blockRead(input);
    if (input.equals(Getter.COOKIE_NAMES.input)) {
      render.saw(PageCookies.NAMES);
    }
  }

  void end() {
    if (!readForRouting.isEmpty() && SpringHandlers.isFunction(scope.request())) {
      readForRouting.forEach(render::saw);
    }
    locale.end(render);
    record(true);
  }

  private void record(boolean atEnd) {
    locale.settle(render, atEnd);
    if (!waiting.isEmpty()) {
      ReadRecorder reads = render.reads();
      waiting.forEach((read, result) -> reads.test(reads.known(read, result)));
      waiting.clear();
    }
  }

  /** Returns the headers that its reads depend on. */
  Stream<String> headers() {
    return known.keySet().stream().map(PageRead::header).filter(Objects::nonNull);
  }
}
