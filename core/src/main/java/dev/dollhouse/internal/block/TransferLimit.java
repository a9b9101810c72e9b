package dev.dollhouse.internal.block;

import java.util.concurrent.TimeUnit;

/**
 * A rate limit on the bytes sent to or read from the store: a burst of 1 MB, and then 128 KB a
 * second. Thread-safe.
 */
final class TransferLimit {
  private static final long NANOS_PER_BYTE = TimeUnit.SECONDS.toNanos(1) / (128 << 10);
  private static final long BURST_NANOS = NANOS_PER_BYTE << 20;

  /** When the transfers so far would have ended at the steady rate. */
  private long paidAt = System.nanoTime();

  synchronized boolean isDue() {
    return paidAt - System.nanoTime() < BURST_NANOS;
  }

  synchronized void spend(int bytes) {
    long now = System.nanoTime();
    paidAt = (paidAt - now > 0 ? paidAt : now) + bytes * NANOS_PER_BYTE;
  }
}
