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

/** The cache as one request sees it. */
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

  /** Renders the rest of this request without reading or writing the cache, as a preview needs. */
  public void bypass() {
    request.setAttribute(ServletExchange.BYPASS, true);
    ServletExchange exchange = ServletExchange.of(request);
    if (exchange != null) {
      exchange.bypass();
    }
  }

  /**
   * Tags the page, and any block that is rendering, with models or names to purge it by.
   *
   * @throws IllegalArgumentException if one is neither text nor an object with an id
   */
  public void tag(Object... modelsOrTags) {
    ServletExchange exchange = ServletExchange.of(request);
    if (exchange != null) {
      List<String> tags = exchange.state.engine().tagsOf(Arrays.asList(modelsOrTags));
      apply(exchange, reads -> reads.tag(tags), options -> options.tags.addAll(tags));
    }
  }

  /** Ends the page, and any block that is rendering, within a time. It never lengthens a ttl. */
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
      // A hit of the block that asked would not ask again.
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

  /** Returns how many blocks were served from the cache so far. */
  public int hits() {
    ServletExchange exchange = ServletExchange.of(request);
    return exchange == null ? 0 : exchange.state.stats().hits();
  }

  /** Returns how many blocks were looked up and then rendered so far. */
  public int misses() {
    ServletExchange exchange = ServletExchange.of(request);
    return exchange == null ? 0 : exchange.state.stats().misses();
  }

  /**
   * Returns the first 1,000 misses, inner blocks first. Each is the block's name and the tag of the
   * first model that it showed, if any, as in {@code card product/42}.
   */
  public List<String> rendered() {
    ServletExchange exchange = ServletExchange.of(request);
    return exchange == null ? List.of() : exchange.state.stats().rendered();
  }
}
