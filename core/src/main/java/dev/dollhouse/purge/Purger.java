package dev.dollhouse.purge;

import com.google.common.base.Ticker;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes one node's purges, now and later, and keeps its {@link Follower} up to date. */
public final class Purger implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger("dev.dollhouse.FragmentCache");
  private static final Duration START_UP_WAIT = Duration.ofSeconds(2);

  private final Follower follower;
  private final InstantSource clock;
  private final Echoes echoes;
  private final @Nullable Courier courier;

  /**
   * Starts to follow a log.
   *
   * @param pollInterval zero if the log is in this process, which needs no thread
   * @param againAfter when to repeat each purge; zero for never
   */
  public Purger(Journal journal, Duration pollInterval, InstantSource clock, Duration againAfter) {
    this.follower = new Follower(journal, pollInterval.isZero() ? null : Ticker.systemTicker());
    this.clock = clock;
    this.echoes = new Echoes(againAfter);
    this.courier = pollInterval.isZero() ? null : new Courier(follower, this::poll, pollInterval);
    if (courier == null) {
      follower.poll();
    } else {
      courier.start();
      courier.pollOnce(START_UP_WAIT);
    }
  }

  public Follower follower() {
    return follower;
  }

  /** Makes purges hold on this node, and tells whether the store accepted them in time. */
  public boolean purge(Collection<Purge> purges, Duration timeout) {
    echoes.add(purges, clock.millis());
    long ticket = send(purges);
    return courier == null || courier.deliver(ticket, timeout);
  }

  @CanIgnoreReturnValue
  private long send(Collection<Purge> purges) {
    long ticket = follower.purge(purges);
    if (courier == null) {
      follower.poll();
    }
    return ticket;
  }

  /**
   * Makes the purges whose time has come. Every request begins with this, so none needs a timer.
   */
  public void fireDue() {
    long next = echoes.next();
    if (next != Long.MAX_VALUE && clock.millis() >= next) {
      echoes.fire(clock.millis(), this::send);
    }
  }

  private void poll() {
    fireDue();
    follower.poll();
  }

  /** Waits until this node has polled the log once more, and tells whether it could. */
  public boolean settle(Duration timeout) {
    return courier == null || courier.pollOnce(timeout);
  }

  @Override
  public void close() {
    if (courier != null) {
      echoes.fire(Long.MAX_VALUE, this::send);
      courier.close();
      if (follower.hasPending()) {
        log.warn(
            "The cache closed before dollhouse.store accepted its last purges, so other nodes may serve what they named. Call clear() once the store is back.");
      }
    }
  }
}
