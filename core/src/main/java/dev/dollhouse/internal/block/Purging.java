package dev.dollhouse.internal.block;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.Purger;
import dev.dollhouse.internal.purge.Schedule;
import dev.dollhouse.internal.purge.ScheduleEntry;
import dev.dollhouse.internal.store.Budget;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes an engine's purges for the current request. It defers them until the request's transaction
 * commits, and waits for the store no longer than the request's budget allows.
 */
public final class Purging {
  private static final Duration MAX_AHEAD = Duration.ofDays(3653);

  private final Purger purger;
  private final InstantSource clock;
  private final Environment environment;

  private volatile @Nullable Runnable beforeEachRequest;
  private volatile boolean closed;

  Purging(Purger purger, InstantSource clock, Environment environment) {
    this.environment = environment;
    this.purger = purger;
    this.clock = clock;
  }

  /** Makes purges hold on this node, and tells whether the store has accepted them. */
  public boolean purge(Collection<Purge> purges) {
    if (closed) {
      return purges.isEmpty() || !purger.isShared();
    }
    boolean accepted = purges.isEmpty() || waitFor(timeout -> purger.purge(purges, timeout));
    forgetPurgedValues();
    return accepted;
  }

  private void forgetPurgedValues() {
    RequestState state = RequestState.current();
    if (state != null) {
      state.purged(purger.replica());
    }
  }

  /**
   * Purges the older copies of a value that has changed, and tells whether the store accepted that.
   */
  public boolean announce(Purge change) {
    return !closed && waitFor(timeout -> purger.purgeOnce(change, timeout));
  }

  /** Schedules purges. */
  public ScheduleEntry invalidateAt(Instant at, List<Purge> purges) {
    checkArgument(
        at.isBefore(clock.instant().plus(MAX_AHEAD)),
        "A purge is scheduled for %s, which is over ten years ahead. Leave it out: every entry ends within 30 days of its render.",
        at);
    long now = clock.millis();
    // Rounded up, since a purge that comes early lets the old content be stored again.
    long millis =
        at.isBefore(Instant.EPOCH) ? now : Math.max(now, at.plusNanos(999_999).toEpochMilli());
    ScheduleEntry scheduled = purger.purgeAt(millis, purges);
    waitFor(timeout -> purger.awaitStored(scheduled, timeout));
    if (millis == now) {
      forgetPurgedValues();
    }
    // If its time comes before the commit, others may store what the transaction is replacing.
    var unused = environment.deferToCommit(() -> clock.millis() < millis || purge(purges));
    return scheduled;
  }

  /**
   * Runs a purge after the commit of Spring's transaction, or else now, and then returns whether
   * the store accepted it.
   */
  @CanIgnoreReturnValue
  public Optional<Boolean> afterCommit(BooleanSupplier purge) {
    return environment.deferToCommit(purge) ? Optional.empty() : Optional.of(purge.getAsBoolean());
  }

  public boolean cancel(ScheduleEntry scheduled) {
    return waitFor(timeout -> purger.cancel(scheduled, timeout));
  }

  public Schedule schedule() {
    purger.fireDue();
    return purger.schedule();
  }

  /** Makes the scheduled purges whose time has come, as the start of a request does. */
  public void fireDue() {
    purger.fireDue();
    Runnable more = beforeEachRequest;
    if (more != null) {
      more.run();
    }
  }

  /** Sets one more action for {@link #fireDue} to run. The action may purge. */
  public void beforeEachRequest(Runnable look) {
    beforeEachRequest = look;
  }

  /** Waits for the store to accept something, out of the current request's budget. */
  @CanIgnoreReturnValue
  private static boolean waitFor(Predicate<Duration> accepts) {
    RequestState state = RequestState.current();
    Budget budget = state == null ? new Budget() : state.budget();
    long start = System.nanoTime();
    boolean accepted = accepts.test(budget.next());
    budget.spend(System.nanoTime() - start, accepted);
    return accepted;
  }

  void close() {
    closed = true;
    purger.close();
  }
}
