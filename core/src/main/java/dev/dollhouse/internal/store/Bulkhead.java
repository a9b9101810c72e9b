package dev.dollhouse.internal.store;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Ordering;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * A small pool of threads that make the calls to a store. This lets the caller stop waiting
 * whatever the client library does, and keeps the call out of any transaction on the caller's
 * thread.
 *
 * <p>A call may never return, as on a connection without a timeout. The pool then grows by a thread
 * to replace the stuck one.
 */
final class Bulkhead {
  private static final long STUCK_NANOS = TimeUnit.SECONDS.toNanos(5);

  /** When each running call began. */
  private final Map<Thread, Long> running = new ConcurrentHashMap<>();

  private final ThreadPoolExecutor threads;
  private final int size;
  private final boolean interruptible;

  /**
   * Creates a pool of {@code size} threads. Once {@code waiting} calls are queued, it refuses more.
   */
  Bulkhead(String name, int size, int waiting, boolean interruptible) {
    this.threads = Threads.pool(name, size, waiting);
    this.size = size;
    this.interruptible = interruptible;
  }

  /**
   * Makes a call and waits for it.
   *
   * @throws RejectedExecutionException if too many are waiting, or the bulkhead is closed
   */
  <T> T call(Supplier<T> call, Duration timeout) throws ExecutionException, TimeoutException {
    var task = new FutureTask<>(() -> timed(call));
    execute(task);
    try {
      return Uninterruptibles.getUninterruptibly(task, timeout);
    } catch (TimeoutException e) {
      task.cancel(interruptible);
      threads.remove(task);
      throw e;
    }
  }

  /**
   * Starts a call without waiting for it.
   *
   * @throws RejectedExecutionException if too many are waiting, or the bulkhead is closed
   */
  void start(Runnable call) {
    execute(
        () ->
            timed(
                () -> {
                  call.run();
                  return true;
                }));
  }

  private void execute(Runnable task) {
    if (running.size() >= size || threads.getMaximumPoolSize() > size) {
      resize();
    }
    threads.execute(task);
  }

  @CanIgnoreReturnValue
  private <T> T timed(Supplier<T> call) {
    running.put(Thread.currentThread(), System.nanoTime());
    try {
      return call.get();
    } finally {
      running.remove(Thread.currentThread());
    }
  }

  /**
   * Adds a thread for each stuck call. The first {@code size} calls count as stuck after 5 seconds,
   * the next after 10, and so on, so that a long outage adds few threads.
   */
  private synchronized void resize() {
    long now = System.nanoTime();
    int stuck = 0;
    for (long began : Ordering.natural().sortedCopy(running.values())) {
      stuck += now - began > STUCK_NANOS * (1 + stuck / size) ? 1 : 0;
    }
    Threads.resize(threads, size + stuck);
  }

  /** Says on one line why a {@link #call} failed and how to fix it, without any password. */
  static String explain(Throwable failure, Backend backend) {
    if (failure instanceof TimeoutException || failure instanceof RejectedExecutionException) {
      return "it did not answer in time. Check the server and the connection pool.";
    }
    Throwable cause =
        failure instanceof ExecutionException ? requireNonNull(failure.getCause()) : failure;
    return CharMatcher.javaIsoControl().replaceFrom(backend.explain(cause), ' ');
  }

  void close() {
    Threads.stop(threads, interruptible);
  }
}
