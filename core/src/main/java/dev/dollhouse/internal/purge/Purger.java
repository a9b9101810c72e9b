package dev.dollhouse.internal.purge;

import com.google.common.base.Ticker;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes one node's purges, now and later, and keeps its {@link Follower} up to date. */
public final class Purger implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger("dev.dollhouse.FragmentCache");
  private static final Duration START_UP_WAIT = Duration.ofSeconds(2);
  private static final long SYNC_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private final Follower follower;
  private final InstantSource clock;
  private final Echoes echoes;
  private final Schedule schedule;

  private final @Nullable Courier courier;

  /** The tick of the next look at the agenda. */
  private long syncAt;

  private final AtomicBoolean syncWanted = new AtomicBoolean();

  /**
   * Starts to follow a log.
   *
   * @param sharing null if the log is in this process, which needs no thread
   * @param againAfter when to repeat each purge; zero for never
   */
  public Purger(
      Journal journal, @Nullable Sharing sharing, InstantSource clock, Duration againAfter) {
    this.follower = new Follower(journal, sharing == null ? null : Ticker.systemTicker());
    this.clock = clock;
    this.echoes = new Echoes(againAfter);
    this.schedule = new Schedule(sharing != null);
    this.courier =
        sharing == null
            ? null
            : new Courier(this::hasPending, () -> poll(sharing.agenda()), sharing.pollInterval());
    if (courier == null) {
      follower.poll();
    } else {
      courier.start();
      courier.pollOnce(START_UP_WAIT);
    }
  }

  /** Tells whether other nodes follow the same log. */
  public boolean isShared() {
    return courier != null;
  }

  public Follower follower() {
    return follower;
  }

  /** Makes purges hold on this node, and tells whether the store accepted them in time. */
  public boolean purge(Collection<Purge> purges, Duration timeout) {
    return deliver(sendWithEcho(purges), timeout);
  }

  /** Like {@link #purge}, for what no replica lags behind. */
  public boolean purgeOnce(Purge purge, Duration timeout) {
    return deliver(send(List.of(purge)), timeout);
  }

  private boolean deliver(long ticket, Duration timeout) {
    return courier == null || courier.deliver(() -> follower.hasReached(ticket), timeout);
  }

  public Schedule schedule() {
    return schedule;
  }

  /** Schedules purges on this node, and makes them now if their time has come. */
  public Plan purgeAt(long at, List<Purge> purges) {
    Plan plan = schedule.add(at, purges);
    fireDue();
    return plan;
  }

  /** Cancels a plan, and tells whether the store accepted that in time. */
  public boolean cancel(Plan plan, Duration timeout) {
    fireDue();
    schedule.cancel(plan);
    return awaitStored(plan, timeout);
  }

  /** Waits for the store to have a plan, and tells whether it did in time. */
  public boolean awaitStored(Plan plan, Duration timeout) {
    return courier == null || courier.deliver(() -> schedule.isStored(plan), timeout);
  }

  private long sendWithEcho(Collection<Purge> purges) {
    echoes.add(purges, clock.millis());
    return send(purges);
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
    long next = Math.min(echoes.next(), schedule.next());
    if (next != Long.MAX_VALUE && clock.millis() >= next) {
      schedule.fire(clock.millis(), this::sendWithEcho);
      echoes.fire(clock.millis(), this::send);
    }
  }

  /** The agenda comes first, so that a node trusts no entry until it has fired what it missed. */
  private void poll(Agenda agenda) {
    if (syncWanted.getAndSet(false) || schedule.hasChanged() || follower.tick() >= syncAt) {
      syncAt = 0;
      schedule.sync(agenda, clock.millis(), follower::hasReached);
      syncAt = follower.tick() + SYNC_NANOS;
    }
    fireDue();
    follower.poll();
  }

  /** Waits until this node has polled the log once more, and tells whether it could. */
  public boolean settle(Duration timeout) {
    syncWanted.set(true);
    return courier == null || courier.pollOnce(timeout);
  }

  private boolean hasPending() {
    return follower.hasPending() || !schedule.isAllStored();
  }

  @Override
  public void close() {
    if (courier != null) {
      echoes.fire(Long.MAX_VALUE, this::send);
      courier.close();
      if (hasPending()) {
        log.warn(
            "The cache closed before dollhouse.store accepted its last purges, so other nodes may serve what they named. Call clear() once the store is back.");
      }
    }
  }
}
