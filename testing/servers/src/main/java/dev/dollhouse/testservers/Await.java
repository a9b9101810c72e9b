package dev.dollhouse.testservers;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;

/** A bounded wait for another thread or process. */
public final class Await {
  private static final Duration LIMIT = Duration.ofSeconds(30);
  private static final Duration PAUSE = Duration.ofMillis(10);

  private Await() {}

  /** Returns once the condition holds, and fails after 30 s. An exception counts as "not yet". */
  public static void until(String what, Callable<Boolean> condition) {
    long start = System.nanoTime();
    Exception last = null;
    do {
      try {
        if (condition.call()) {
          return;
        }
      } catch (Exception e) {
        last = e;
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    } while (System.nanoTime() - start < LIMIT.toNanos());
    throw new AssertionError("Gave up waiting until " + what, last);
  }
}
