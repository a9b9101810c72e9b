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
 * Collects the {@link PageRead}s of a guest page that is being rendered: its templates, and its
 * uses of the locale. It is public only for Dollhouse's own adapters.
 */
public final class PageViews {
  /** The attribute of the {@code ServletContext} that holds its {@link Files}. */
  public static final String FILES = "dev.dollhouse.page.files";

  /** Implemented by the JSP adapter, which knows the templates that a container runs by path. */
  public interface Files {
    /** Adds the reads for the template at a path, which the page forwards to or includes. */
    void report(String path, PageViews page);
  }

  /**
   * Spring copies these inputs in every request to look for a functional route. They are keyed only
   * if such a route handles the request.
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
   * The reads that are not in the key yet, with their results. They are added at the page's next
   * read of the request, or at its end.
   */
  private final Map<PageRead, String> waiting = new LinkedHashMap<>();

  PageViews(ServletExchange exchange, RenderRecorder render, PageInputs scope) {
    this.exchange = exchange;
    this.render = render;
    this.scope = scope;
    this.locale = new PageLocale(scope, this);
  }

  /**
   * Returns the views of the page that this thread is rendering for the cache, or null if there is
   * none.
   */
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
   * Makes the page depend on a read that has been made already.
   *
   * @param result null if the result can never change, so that lookups need not repeat the read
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
   * Repeats each read now that the servlet has returned, to learn which of them work outside the
   * servlet. Only those can be made by a lookup.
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

  /** Makes the page expire after this time at the latest, whatever its rule says. */
  public void expireWithin(Duration time) {
    PageOptions options = exchange.pageOptions();
    options.ttl = Comparators.min(options.ttl, time);
  }

  /** Records that the container runs the servlet or JSP at a path. */
  void dispatched(String path) {
    if (application().getAttribute(FILES) instanceof Files files) {
      files.report(path, this);
    }
  }

  /**
   * Tells whether a read of the request is covered in another way, and so need not be keyed. It
   * first adds the waiting reads to the key, since their results may be why the code makes this
   * read.
   */
  boolean explains(Input input) {
    record(false);
    if (OF_ROUTING.contains(input) && Callers.isRouting()) {
      readForRouting.add(input);
      return true;
    }
    return locale.explains(input);
  }

  /** Records a call of {@code getCookies}. */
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

  /** Returns the request headers that the reads depend on. */
  Stream<String> headers() {
    return known.keySet().stream().map(PageRead::header).filter(Objects::nonNull);
  }
}
