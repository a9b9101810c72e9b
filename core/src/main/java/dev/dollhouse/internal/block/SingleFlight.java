package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.internal.key.Key;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Lets one request render a key while others wait for it, without ever waiting in a circle. */
final class SingleFlight {
  private static final int MAX_CHAIN = 64;

  private final Map<Key, Flight> running = new ConcurrentHashMap<>();

  /** Starts the flight unless its key has one, and returns whichever is running. */
  Flight join(Flight candidate) {
    return requireNonNullElse(running.putIfAbsent(candidate.key, candidate), candidate);
  }

  void complete(Flight flight) {
    running.remove(flight.key, flight);
    flight.done.countDown();
  }

  /** One render in progress. */
  static final class Flight {
    private final Key key;
    private final RequestState owner;
    private final CountDownLatch done = new CountDownLatch(1);

    Flight(Key key, RequestState owner) {
      this.key = key;
      this.owner = owner;
    }

    /** Waits within the request's budget, and tells whether the render ended. */
    boolean await(RequestState waiter) {
      // Set before looking, so that of two requests closing a circle at least one sees it.
      waiter.waitingFor = this;
      long start = System.nanoTime();
      try {
        return !leadsTo(waiter) && done.await(waiter.waitBudgetNanos, TimeUnit.NANOSECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return false;
      } finally {
        waiter.waitingFor = null;
        waiter.waitBudgetNanos -= System.nanoTime() - start;
      }
    }

    private boolean leadsTo(RequestState waiter) {
      Flight flight = this;
      for (int i = 0; flight != null && i < MAX_CHAIN; i++) {
        if (flight.owner == waiter) {
          return true;
        }
        flight = flight.owner.waitingFor;
      }
      return flight != null;
    }
  }
}
