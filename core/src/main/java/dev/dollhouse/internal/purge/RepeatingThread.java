package dev.dollhouse.internal.purge;

import static dev.dollhouse.internal.key.Log.log;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * A daemon thread that repeats a step until the step returns false. It survives anything that a
 * step throws, even an {@link OutOfMemoryError} that a request caused.
 */
public final class RepeatingThread extends Thread {
  private static final long QUIET_NANOS = TimeUnit.MINUTES.toNanos(1);
  private static final long REST_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  private final BooleanSupplier step;

  public RepeatingThread(String name, BooleanSupplier step) {
    super(name);
    this.step = step;
    setDaemon(true);
  }

  @Override
  public void run() {
    Throwable failure = null;
    long quietUntil = System.nanoTime();
    for (boolean more = true; more; ) {
      try {
        // The last failure is logged inside the try, since logging can run out of memory too.
        if (failure != null && System.nanoTime() - quietUntil >= 0) {
          quietUntil = System.nanoTime() + QUIET_NANOS;
          log.error("The thread {} failed, and goes on.", getName(), failure);
        }
        failure = null;
        more = step.getAsBoolean();
      } catch (Throwable e) {
        failure = e;
        LockSupport.parkNanos(REST_NANOS);
      }
    }
  }
}
