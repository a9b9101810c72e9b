package dev.dollhouse.internal.purge;

import static dev.dollhouse.internal.key.Log.log;

import com.google.common.base.Ticker;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Makes one node's purges, now and later, and keeps its {@link PurgeLogReplica} up to date. */
public final class Purger implements AutoCloseable {
  private static final Duration START_UP_WAIT = Duration.ofSeconds(2);
  private static final long SYNC_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private final PurgeLogReplica replica;
  private final InstantSource clock;
  private final RepeatedPurges repeatedPurges;
  private final Schedule schedule;
  private final TagUsage usage;

  private final @Nullable PurgePoller poller;

  /** The tick at which the scheduled purges are next compared with the store's. */
  private long syncAt;

  private final AtomicBoolean syncWanted = new AtomicBoolean();

  /**
   * Starts to follow a log.
   *
   * @param sharing null if the log is in this process, which needs no thread
   * @param againAfter when to repeat each purge; zero for never
   */
  public Purger(
      SharedPurgeLog sharedLog,
      @Nullable Sharing sharing,
      InstantSource clock,
      Duration againAfter) {
    this.replica = new PurgeLogReplica(sharedLog, sharing == null ? null : Ticker.systemTicker());
    this.clock = clock;
    this.repeatedPurges = new RepeatedPurges(againAfter);
    this.schedule = new Schedule(sharing != null);
    this.poller = sharing == null ? null : pollerFor(sharing);
    this.usage = new TagUsage(this);
    if (poller == null) {
      replica.poll();
    } else {
      poller.start();
      poller.pollOnce(START_UP_WAIT);
    }
  }

  private PurgePoller pollerFor(Sharing sharing) {
    // The system clock is used, since an application may have set the cache's clock to any time.
    var heartbeats = new Heartbeats(sharing.nodeStore(), replica, System.currentTimeMillis());
    Runnable poll = () -> poll(sharing.scheduleStore(), heartbeats);
    Runnable leave =
        () -> {
          if (hasPending()) {
            poll.run();
          }
          if (!replica.hasPending()) {
            heartbeats.leave();
          }
        };
    return new PurgePoller("dollhouse-purges", poll, leave, sharing.pollInterval());
  }

  /** Tells whether other nodes follow the same log. */
  public boolean isShared() {
    return poller != null;
  }

  public PurgeLogReplica replica() {
    return replica;
  }

  /**
   * Applies purges on this node at once, and tells whether the store accepted them in time. They
   * are repeated later if {@code dollhouse.purge-again-after} is set.
   */
  public boolean purge(Collection<Purge> purges, Duration timeout) {
    return deliver(sendAndRepeatLater(purges), timeout);
  }

  /**
   * Like {@link #purge}, but never repeated. It is for a change to a cached value, rather than to a
   * database whose replicas may lag.
   */
  public boolean purgeOnce(Purge purge, Duration timeout) {
    return deliver(send(List.of(purge)), timeout);
  }

  /** Applies purges on this node at once, and leaves them for the next poll to send. */
  void purgeSoon(Collection<Purge> purges) {
    var unused = sendAndRepeatLater(purges);
  }

  public TagUsage usage() {
    return usage;
  }

  private boolean deliver(long ticket, Duration timeout) {
    return poller == null || poller.deliver(() -> replica.hasReached(ticket), timeout);
  }

  public Schedule schedule() {
    return schedule;
  }

  /** Schedules purges on this node, and makes them now if their time has come. */
  public ScheduleEntry purgeAt(long at, List<Purge> purges) {
    ScheduleEntry scheduled = schedule.add(at, purges);
    fireDue();
    return scheduled;
  }

  /** Cancels a scheduled purge, and tells whether the store accepted the cancellation in time. */
  public boolean cancel(ScheduleEntry scheduled, Duration timeout) {
    fireDue();
    schedule.cancel(scheduled);
    return awaitStored(scheduled, timeout);
  }

  /** Waits for the store to have a scheduled purge, and tells whether it did in time. */
  public boolean awaitStored(ScheduleEntry scheduled, Duration timeout) {
    return poller == null || poller.deliver(() -> schedule.isStored(scheduled), timeout);
  }

  private long sendAndRepeatLater(Collection<Purge> purges) {
    repeatedPurges.add(purges, clock.millis());
    return send(purges);
  }

  @CanIgnoreReturnValue
  private long send(Collection<Purge> purges) {
    long ticket = replica.purge(purges);
    if (poller == null) {
      replica.poll();
    }
    return ticket;
  }

  /**
   * Makes the scheduled and repeated purges that are due. Every request begins with this call, so
   * no timer is needed.
   */
  public void fireDue() {
    long next = Math.min(repeatedPurges.next(), schedule.next());
    if (next != Long.MAX_VALUE && clock.millis() >= next) {
      schedule.fire(clock.millis(), this::sendAndRepeatLater);
      repeatedPurges.fire(clock.millis(), this::send);
    }
  }

  /**
   * One round of the polling thread. The schedule is read before the log, so that a node that
   * starts or reconnects has fired the purges that it missed before it trusts any entry.
   */
  private void poll(ScheduleStore scheduleStore, Heartbeats heartbeats) {
    boolean settling = syncWanted.getAndSet(false);
    if (settling || schedule.hasChanged() || replica.tick() >= syncAt) {
      syncAt = 0;
      schedule.sync(scheduleStore, clock.millis(), replica::hasReached);
      syncAt = replica.tick() + SYNC_NANOS;
    }
    fireDue();
    if (settling || heartbeats.isDue()) {
      heartbeats.poll();
    } else {
      replica.poll();
    }
  }

  /** Waits until this node has polled the log once more, and tells whether it could. */
  public boolean settle(Duration timeout) {
    syncWanted.set(true);
    return poller == null || poller.pollOnce(timeout);
  }

  private boolean hasPending() {
    return replica.hasPending() || !schedule.isAllStored();
  }

  @Override
  public void close() {
    if (poller != null) {
      repeatedPurges.fire(Long.MAX_VALUE, this::send);
      poller.close();
      if (hasPending()) {
        log.warn(
            "The cache closed before dollhouse.store accepted its last purges. Other nodes clear the"
                + " cache 10 seconds after this node fell silent. If it was cut off for longer, call"
                + " clear() on one of them.");
      }
    }
  }
}
