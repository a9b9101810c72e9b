package dev.dollhouse.internal.store;

import static dev.dollhouse.internal.key.Log.log;

import java.util.concurrent.TimeUnit;

/**
 * Tracks whether one kind of call to the store is failing. While it is, the breaker is
 * <em>open</em>: it allows one retry a second, and logs at most one warning a minute.
 */
final class CircuitBreaker {
  private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final long QUIET_NANOS = TimeUnit.MINUTES.toNanos(1);

  private final String job;
  private final String meanwhile;
  private final Backend backend;
  private volatile boolean open;
  private long retryAt;
  private long quietUntil = System.nanoTime();
  private boolean reported;
  private long failures;

  CircuitBreaker(String job, String meanwhile, Backend backend) {
    this.job = job;
    this.meanwhile = meanwhile;
    this.backend = backend;
  }

  boolean isOpen() {
    return open;
  }

  /** Tells whether the caller may try again now. One caller a second gets true. */
  synchronized boolean claimRetry() {
    long now = System.nanoTime();
    boolean due = now - retryAt >= 0;
    retryAt = due ? now + RETRY_NANOS : retryAt;
    return due;
  }

  synchronized void failed(Throwable failure) {
    long now = System.nanoTime();
    open = true;
    failures++;
    retryAt = now + RETRY_NANOS;
    if (now - quietUntil >= 0) {
      quietUntil = now + QUIET_NANOS;
      reported = true;
      log.warn(
          "Cannot {} dollhouse.store: {} Meanwhile {}.",
          job,
          Bulkhead.explain(failure, backend),
          meanwhile);
    }
  }

  void succeeded() {
    if (open) {
      synchronized (this) {
        open = false;
        if (reported) {
          reported = false;
          log.info("Can {} dollhouse.store again.", job);
        }
      }
    }
  }

  synchronized long failures() {
    return failures;
  }
}
