package dev.dollhouse.benchmarks.contest;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.servlet.StartFilter;
import dev.dollhouse.servlet.WatchFilter;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import java.util.List;

/** The filters that a shop's requests pass through. */
public final class Filters {
  public static final Filters NONE = new Filters(List.of());

  private final List<Filter> innermostFirst;

  private Filters(List<Filter> innermostFirst) {
    this.innermostFirst = innermostFirst;
  }

  /** Returns the filters that Dollhouse registers in a container. */
  public static Filters of(FragmentCache cache) {
    return new Filters(List.of(new WatchFilter(cache), new StartFilter(cache)));
  }

  /** Returns a chain that ends in the view. */
  public FilterChain around(FilterChain view) {
    FilterChain chain = view;
    for (Filter filter : innermostFirst) {
      FilterChain next = chain;
      chain = (request, response) -> filter.doFilter(request, response, next);
    }
    return chain;
  }
}
