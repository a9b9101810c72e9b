package dev.dollhouse.servlet;

import com.google.common.collect.Comparators;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.block.Durations;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.web.Deployment;
import dev.dollhouse.internal.web.PageOptions;
import dev.dollhouse.internal.web.ServletExchange;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRequest;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Controls the caching of one request, from a controller, a filter or a view.
 *
 * <pre>{@code
 * Caching.of(request).tag(product, "catalog");
 * }</pre>
 */
public final class Caching {
  private final ServletRequest request;

  private Caching(ServletRequest request) {
    this.request = request;
  }

  /**
   * Returns the web application's cache.
   *
   * @throws IllegalStateException if it has none
   */
  public static FragmentCache cache(ServletContext context) {
    if (context.getAttribute(Deployment.ATTRIBUTE) instanceof FragmentCache cache) {
      return cache;
    }
    throw new IllegalStateException(
        "This web application has no FragmentCache. Put dollhouse-core in WEB-INF/lib, or give an embedded server a DollhouseInitializer.");
  }

  public static Caching of(ServletRequest request) {
    return new Caching(request);
  }

  /** Makes the rest of this request neither read nor write the cache. Use it for a preview. */
  public void bypass() {
    request.setAttribute(ServletExchange.BYPASS, true);
    ServletExchange exchange = ServletExchange.of(request);
    if (exchange != null) {
      exchange.bypass();
    }
  }

  /**
   * Adds tags to this request's guest page, and to any block that is rendering. Purging one of the
   * models or tags then drops them.
   *
   * @throws IllegalArgumentException if an argument is neither text nor an object with an id
   */
  public void tag(Object... modelsOrTags) {
    ServletExchange exchange = ServletExchange.of(request);
    if (exchange != null) {
      List<String> tags = exchange.state.engine().tagsOf(Arrays.asList(modelsOrTags));
      apply(exchange, reads -> reads.tag(tags), options -> options.tags.addAll(tags));
    }
  }

  /**
   * Makes this request's guest page, and any block that is rendering, expire after this time at the
   * latest. It never lengthens a {@code ttl}.
   */
  public void expireWithin(Duration time) {
    Duration limit = Comparators.min(time, Durations.MAX);
    apply(
        ServletExchange.of(request),
        reads -> reads.expireWithin(limit),
        options -> options.ttl = Comparators.min(options.ttl, limit));
  }

  /** Keeps this request's page out of the cache. Its blocks are cached as usual. */
  public void skipPage() {
    ServletExchange exchange = ServletExchange.of(request);
    if (exchange != null) {
      exchange.pageOptions().skipped = true;
      // If a block made this call, the block must not be stored either: its hits would skip the
      // call, and the page would be cached.
      exchange.refuse(
          new NotCached.Unsupported(
              "it opts its page out of the cache", "Do that in the controller."));
    }
  }

  private static void apply(
      @Nullable ServletExchange exchange,
      Consumer<RenderRecorder> toRender,
      Consumer<PageOptions> toPage) {
    if (exchange != null) {
      RenderRecorder reads = exchange.state.recording();
      if (reads != null) {
        toRender.accept(reads);
      }
      toPage.accept(exchange.pageOptions());
    }
  }

  /** Returns how many blocks this request has served from the cache so far. */
  public int hits() {
    ServletExchange exchange = ServletExchange.of(request);
    return exchange == null ? 0 : exchange.state.stats().hits();
  }

  /** Returns how many blocks this request has looked up and then had to render so far. */
  public int misses() {
    ServletExchange exchange = ServletExchange.of(request);
    return exchange == null ? 0 : exchange.state.stats().misses();
  }

  /**
   * Describes this request's first 1,000 misses, inner blocks first. Each item is the block's name,
   * followed by the tag of the first model that it showed, if any: {@code card product/42}.
   */
  public List<String> rendered() {
    ServletExchange exchange = ServletExchange.of(request);
    return exchange == null ? List.of() : exchange.state.stats().rendered();
  }
}
