package dev.dollhouse.benchmarks.thymeleaf;

import dev.dollhouse.FragmentCache;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;

/** A thread that purges orders, which the catalogue does not show, 2,700 times a second. */
final class PurgeStream implements AutoCloseable {
  private static final long PERIOD_MICROS = 370;

  /** Fewer than the log holds. Beyond that it purges everything, and nothing would hit. */
  private static final int PATTERNS = 310;

  private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
  private final Future<?> stream;
  private long count;

  private PurgeStream(LongConsumer purge) {
    stream =
        thread.scheduleAtFixedRate(
            () -> purge.accept(count++), 0, PERIOD_MICROS, TimeUnit.MICROSECONDS);
  }

  static PurgeStream ofTags(FragmentCache cache) {
    return new PurgeStream(number -> cache.invalidate("order/" + number));
  }

  static PurgeStream ofPatterns(FragmentCache cache) {
    return new PurgeStream(number -> cache.invalidateMatching("order/" + number % PATTERNS + "*"));
  }

  @Override
  public void close() {
    boolean wasRunning = stream.cancel(false);
    thread.shutdown();
    if (!wasRunning) {
      throw new IllegalStateException("A purge failed, which ended the stream early");
    }
  }
}
