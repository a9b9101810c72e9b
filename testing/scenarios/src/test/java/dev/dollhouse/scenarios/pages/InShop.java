package dev.dollhouse.scenarios.pages;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.scenarios.site.Container;
import jakarta.servlet.Filter;
import java.time.Duration;

/** The fixtures and assertions that every test of guest pages can use. */
interface InShop {
  Shop shop();

  /** Returns a new instance on each call. */
  Container container();

  /** Returns the class name of the container's servlet for static files. */
  String fileServlet();

  default Browser guest() {
    return shop().application.guest();
  }

  default FragmentCache cache() {
    return shop().application.cache;
  }

  default void afterSeconds(long seconds) {
    shop().application.clock.advance(Duration.ofSeconds(seconds));
  }

  /** Adds a page under a rule of one hour with no options. */
  default String page(Handler handler) {
    return page("plain", handler);
  }

  default String page(String folder, Handler handler) {
    return shop().page(folder, handler);
  }

  /** Puts a filter around each request for the path. */
  default void around(String path, Filter filter) {
    shop().lateFilters.put(path, filter);
  }

  /** Has a filter take a step before each request for the path. */
  default void before(String path, Handler step) {
    around(
        path,
        (request, response, chain) -> {
          Application.servlet(step).service(request, response);
          chain.doFilter(request, response);
        });
  }

  /** Asserts that one guest stores the page and the next has a hit, and returns that. */
  default Reply cachedAs(String url, String text) {
    guest().get(url).shows(text).wasStored();
    return guest().get(url).shows(text).wasHit();
  }

  /** Asserts that two guests in turn have the page rendered, and returns the second's reply. */
  default Reply neverStored(String url, String detail) {
    guest().get(url).wasNotStored(detail);
    return guest().get(url).wasNotStored(detail);
  }
}
