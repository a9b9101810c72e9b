package dev.dollhouse.internal.purge;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Monitor;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * A thread that polls a shared store at an interval. A request can ask for a poll at once, and wait
 * for the result. The purge log has one of these, and so has the CDN client.
 */
public final class PurgePoller {
  private static final Duration LAST_TRY = Duration.ofSeconds(2);
  private static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private final Runnable poll;
  private final Runnable leave;
  private final Duration interval;
  private final Thread thread;
  private final Monitor monitor = new Monitor();
  private final Monitor.Guard due = monitor.newGuard(this::isDue);
  private long begun;
  private long begunAt = System.nanoTime();
  private long ended;
  private boolean wanted;
  private boolean failing;
  private boolean closed;
  private boolean left;

  /**
   * Creates the thread, without starting it. Both actions throw if the store fails.
   *
   * @param poll the action to repeat
   * @param leave the action to run once, on closing
   */
  public PurgePoller(String name, Runnable poll, Runnable leave, Duration interval) {
    this.thread = new RepeatingThread(name, this::pollWhenDue);
    this.poll = poll;
    this.leave = leave;
    this.interval = interval;
  }

  public void start() {
    thread.start();
  }

  /**
   * Asks for a poll, waits until {@code accepted} is true, and tells whether it is. It does not
   * wait for a store that is failing or has stalled.
   */
  public boolean deliver(BooleanSupplier accepted, Duration timeout) {
    await(() -> failing || isStalled() || accepted.getAsBoolean(), timeout);
    return accepted.getAsBoolean();
  }

  private boolean isStalled() {
    return begun > ended && System.nanoTime() - begunAt > STALL_NANOS;
  }

  /** Waits for a poll that begins after this call, and tells whether it succeeded. */
  public boolean pollOnce(Duration timeout) {
    monitor.enter();
    try {
      long next = begun + 1;
      return await(() -> ended >= next, timeout) && !failing;
    } finally {
      monitor.leave();
    }
  }

  @CanIgnoreReturnValue
  private boolean await(BooleanSupplier condition, Duration timeout) {
    monitor.enter();
    try {
      wanted |= !condition.getAsBoolean();
      return monitor.waitForUninterruptibly(monitor.newGuard(condition), timeout);
    } finally {
      monitor.leave();
    }
  }

  private void change(Runnable change) {
    monitor.enter();
    try {
      change.run();
    } finally {
      monitor.leave();
    }
  }

  /**
   * Returns the wait before the next poll. The time that a poll took is deducted, so that
   * heartbeats stay on time with a slow store.
   */
  private Duration pause() {
    Duration rest = interval.minusNanos(System.nanoTime() - begunAt);
    return failing ? interval : Comparators.max(rest, interval.dividedBy(10));
  }

  private boolean isDue() {
    return wanted || closed;
  }

  /** Waits until a poll is due, and makes it. Returns false when the thread should end. */
  private boolean pollWhenDue() {
    if (left) {
      return false;
    }
    change(
        () -> {
          var unused = monitor.waitForUninterruptibly(due, pause());
          wanted = false;
          left = closed;
          begun++;
          begunAt = System.nanoTime();
        });
    boolean succeeded = false;
    try {
      (left ? leave : poll).run();
      succeeded = true;
    } catch (RuntimeException e) {
      // The store has logged the failure. Until a poll succeeds, the replica lags.
    } finally {
      end(succeeded);
    }
    return true;
  }

  private void end(boolean succeeded) {
    change(
        () -> {
          ended = begun;
          failing = !succeeded;
        });
  }

  /** Runs the closing action, and waits a moment for the thread to end. */
  public void close() {
    change(() -> closed = true);
    Uninterruptibles.joinUninterruptibly(thread, LAST_TRY);
  }
}
