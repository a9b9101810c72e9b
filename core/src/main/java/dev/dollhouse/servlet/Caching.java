package dev.dollhouse.servlet;

import dev.dollhouse.FragmentCache;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRequest;
import java.util.List;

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
    request.setAttribute(Exchange.BYPASS, true);
    Exchange exchange = Exchange.of(request);
    if (exchange != null) {
      exchange.bypass();
    }
  }

  /** Returns how many blocks were served from the cache so far. */
  public int hits() {
    Exchange exchange = Exchange.of(request);
    return exchange == null ? 0 : exchange.visit.hits();
  }

  /** Returns how many blocks were looked up and then rendered so far. */
  public int misses() {
    Exchange exchange = Exchange.of(request);
    return exchange == null ? 0 : exchange.visit.misses();
  }

  /**
   * Returns the first 1,000 misses, inner blocks first. Each is the block's name and the tag of the
   * first model that it showed, if any, as in {@code card product/42}.
   */
  public List<String> rendered() {
    Exchange exchange = Exchange.of(request);
    return exchange == null ? List.of() : exchange.visit.rendered();
  }
}
