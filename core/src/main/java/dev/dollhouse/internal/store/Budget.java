package dev.dollhouse.internal.store;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** How long one request may still wait for a shared store. Not thread-safe. */
public final class Budget {
  /** The longest wait for one call. */
  static final Duration CALL = Duration.ofMillis(250);

  private static final long TOTAL_NANOS = TimeUnit.MILLISECONDS.toNanos(400);

  private long spentNanos;
  private int trips;

  /** Returns how long the next call may take, which is zero if there should be none. */
  public Duration next() {
    return Duration.ofNanos(Math.max(0, Math.min(CALL.toNanos(), TOTAL_NANOS - spentNanos)));
  }

  /** Records a call and the time that it took. A failed call uses up the whole budget. */
  public void spend(long nanos, boolean succeeded) {
    spentNanos = succeeded ? spentNanos + nanos : TOTAL_NANOS;
    trips++;
  }

  /** Returns how many calls were recorded. */
  public int trips() {
    return trips;
  }
}
