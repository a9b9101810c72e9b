package dev.dollhouse.internal.purge;

import com.google.common.util.concurrent.Monitor;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** The thread that carries purges between this node and a shared store. */
final class PurgePoller {
  private static final Duration LAST_TRY = Duration.ofSeconds(2);
  private static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private final BooleanSupplier hasPending;
  private final Runnable poll;
  private final Duration interval;
  private final Thread thread = new Thread(this::run, "dollhouse-purges");
  private final Monitor monitor = new Monitor();
  private long begun;
  private long begunAt;
  private long ended;
  private boolean wanted;
  private boolean failing;
  private boolean closed;

  /** Takes an action that polls the replica, and throws if the store fails. */
  PurgePoller(BooleanSupplier hasPending, Runnable poll, Duration interval) {
    this.hasPending = hasPending;
    this.poll = poll;
    this.interval = interval;
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  /** Waits for the store to accept some purges, unless it is known to be failing. */
  boolean deliver(BooleanSupplier accepted, Duration timeout) {
    await(() -> failing || isStalled() || accepted.getAsBoolean(), timeout);
    return accepted.getAsBoolean();
  }

  private boolean isStalled() {
    return begun > ended && System.nanoTime() - begunAt > STALL_NANOS;
  }

  /** Waits for a poll that begins after this call, and tells whether it succeeded. */
  boolean pollOnce(Duration timeout) {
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

  private void run() {
    Monitor.Guard due = monitor.newGuard(() -> wanted || closed);
    for (boolean last = false; !last; ) {
      monitor.enter();
      try {
        var unused = monitor.waitForUninterruptibly(due, interval);
        wanted = false;
        last = closed;
        begun++;
        begunAt = System.nanoTime();
      } finally {
        monitor.leave();
      }
      boolean failed = (!last || hasPending.getAsBoolean()) && !tryPoll();
      change(
          () -> {
            ended++;
            failing = failed;
          });
    }
  }

  private boolean tryPoll() {
    try {
      poll.run();
      return true;
    } catch (RuntimeException e) {
      // The store reports its own failures, and the lag rule covers them.
      return false;
    }
  }

  /** Tries once more to send what is pending, and lets the thread end. */
  void close() {
    change(() -> closed = true);
    Uninterruptibles.joinUninterruptibly(thread, LAST_TRY);
  }
}
