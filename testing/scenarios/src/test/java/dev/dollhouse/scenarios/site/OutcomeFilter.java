package dev.dollhouse.scenarios.site;

import dev.dollhouse.servlet.Caching;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequestEvent;
import jakarta.servlet.ServletRequestListener;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Hands each request's {@link Outcome} to the test. The response carries only a number to find it
 * by, since a view may commit the response before its last block has run.
 */
final class OutcomeFilter extends HttpFilter implements ServletRequestListener {
  static final String HEADER = "Outcome-Number";
  private static final String PUBLISH = OutcomeFilter.class.getName();

  private final AtomicLong numbers = new AtomicLong();
  private final Map<String, CompletableFuture<Outcome>> outcomes = new ConcurrentHashMap<>();
  private final boolean covered;

  /**
   * Creates the filter.
   *
   * @param covered whether the site has Dollhouse's filters, without which there are no counts
   */
  OutcomeFilter(boolean covered) {
    this.covered = covered;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain) {
    String number = Long.toString(numbers.incrementAndGet());
    var published = new CompletableFuture<Outcome>();
    outcomes.put(number, published);
    response.setHeader(HEADER, number);
    Throwable failure = null;
    try {
      chain.doFilter(request, response);
    } catch (IOException | ServletException | RuntimeException | Error e) {
      failure = e;
      response.setStatus(HttpServletResponse.SC_INTERNAL_SERVER_ERROR);
    }
    Outcome outcome = outcomeOf(request, failure);
    request.setAttribute(PUBLISH, (Runnable) () -> published.complete(outcome));
  }

  /**
   * Publishes the outcome after all filters have ended. Some entries are stored only when the
   * outermost filter ends, and the test's next request must find them.
   */
  @Override
  public void requestDestroyed(ServletRequestEvent event) {
    if (event.getServletRequest().getAttribute(PUBLISH) instanceof Runnable publish) {
      publish.run();
    }
  }

  Outcome await(String number) {
    return outcomes.remove(number).orTimeout(5, TimeUnit.SECONDS).join();
  }

  private Outcome outcomeOf(HttpServletRequest request, Throwable failure) {
    if (!covered) {
      return new Outcome(0, 0, List.of(), failure);
    }
    Caching caching = Caching.of(request);
    return new Outcome(caching.hits(), caching.misses(), List.copyOf(caching.rendered()), failure);
  }
}
