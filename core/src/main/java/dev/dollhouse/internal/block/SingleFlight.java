package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.store.Lease;
import dev.dollhouse.internal.store.Store;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Lets one request render a key while the others on this node wait for it. A request does not wait
 * if that would deadlock. If a render is overdue, one waiter renders too, and the rest go on when
 * either render ends. Thread-safe.
 */
final class SingleFlight {
  private static final int MAX_CHAIN = 64;

  /**
   * A render is overdue after three times its block's {@link Block#slowRenderNanos}, within these
   * bounds.
   */
  private static final long MIN_DUE_MILLIS = 10_000;

  private static final long MAX_DUE_MILLIS = 20_000;

  /** How often a waiter looks at the clock. */
  private static final long CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final Map<Key, Flight> running = new ConcurrentHashMap<>();

  /**
   * Returns the running render of the candidate's key, if one is worth waiting for. Otherwise it
   * starts and returns the candidate.
   *
   * @param horizon the earliest start of a render whose entry the caller could use
   */
  Flight join(Flight candidate, long horizon) {
    return requireNonNull(
        running.merge(
            candidate.key,
            candidate,
            (other, mine) ->
                other.isOverdue() || other.owner.began(other.block.engine) < horizon
                    ? mine
                    : other));
  }

  void complete(Flight flight) {
    // This also ends a flight that took over from it, so that the waiters do not wait for both.
    Flight current = flight.isOverdue() ? running.getOrDefault(flight.key, flight) : flight;
    running.remove(flight.key, current);
    current.done.countDown();
    flight.done.countDown();
    Lease lease = flight.takeLease();
    if (lease != null) {
      lease.release();
    }
  }

  /** One render in progress. */
  static final class Flight {
    private final Key key;
    private final RequestState owner;
    private final Block block;
    private final CountDownLatch done = new CountDownLatch(1);
    private volatile long dueAt;
    private @Nullable Lease lease;

    Flight(Key key, RequestState owner, Block block) {
      this.key = key;
      this.owner = owner;
      this.block = block;
      startClock();
    }

    private void startClock() {
      long nanos = block.slowRenderNanos;
      dueAt =
          block.engine.now()
              + (nanos == 0
                  ? MAX_DUE_MILLIS
                  : Longs.constrainToRange(
                      3 * TimeUnit.NANOSECONDS.toMillis(nanos), MIN_DUE_MILLIS, MAX_DUE_MILLIS));
    }

    private boolean isOverdue() {
      return block.engine.now() >= dueAt;
    }

    boolean isFor(Key other) {
      return key.equals(other);
    }

    /**
     * Claims the render among all nodes, or waits for the node that has, within the owner's budget.
     */
    Lease.Next lease(Store.Address address, boolean waits) {
      if (lease == null) {
        lease = new Lease(requireNonNull(block.engine.store.records()), address, this::isOverdue);
      }
      long start = System.nanoTime();
      // This flight cannot become overdue while it waits for another node, whose render is timed
      // there.
      dueAt = Long.MAX_VALUE;
      try {
        return lease.acquire(
            owner.budget(), Duration.ofNanos(waits ? Math.max(1, owner.waitBudgetNanos) : 0));
      } finally {
        owner.waitBudgetNanos -= System.nanoTime() - start;
        startClock();
      }
    }

    /** Hands its lease to a caller that will release it later than the flight ends. */
    @Nullable Lease takeLease() {
      Lease taken = lease;
      lease = null;
      return taken;
    }

    /** Waits within the request's budget, and tells whether the render ended or became overdue. */
    boolean await(RequestState waiter) {
      // Set before checking for a deadlock, so that if two requests start to wait for each other at
      // once, at least one sees it.
      waiter.waitingFor = this;
      long deadline = System.nanoTime() + waiter.waitBudgetNanos;
      try {
        while (!leadsTo(waiter) && deadline - System.nanoTime() > 0) {
          if (done.await(CHECK_NANOS, TimeUnit.NANOSECONDS) || isOverdue()) {
            return true;
          }
        }
        return false;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return false;
      } finally {
        waiter.waitingFor = null;
        waiter.waitBudgetNanos = deadline - System.nanoTime();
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
