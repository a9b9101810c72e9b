package dev.dollhouse.internal.cdn;

import static dev.dollhouse.internal.key.Log.log;

import com.google.common.base.CharMatcher;
import dev.dollhouse.internal.store.Secrets;
import dev.dollhouse.spi.Cdn;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Counts one CDN's failed calls, and logs at most one a minute. One thread reports to it. */
final class SendFailures {
  private static final long QUIET = TimeUnit.MINUTES.toNanos(1);

  /** A short wait for a rate limit is ordinary. */
  private static final long NOTABLE_LAG = TimeUnit.SECONDS.toNanos(15);

  private final String cdn;
  private final Secrets secrets;
  private final AtomicLong count = new AtomicLong();
  private long quietUntil;
  private boolean reported;

  SendFailures(String cdn, Secrets secrets) {
    this.cdn = cdn;
    this.secrets = secrets;
  }

  long count() {
    return count.get();
  }

  /**
   * Counts a failure, and logs it unless another was logged in the last minute. Times are in
   * nanoseconds.
   */
  void failed(Throwable failure, long lag, long now) {
    count.incrementAndGet();
    if (now >= quietUntil && (lag >= NOTABLE_LAG || !(failure instanceof Cdn.RetryLater))) {
      quietUntil = now + QUIET;
      reported = true;
      log.warn(
          "Cannot purge {}: {} It may show old pages meanwhile. Purges are retried while this node runs.",
          cdn,
          CharMatcher.javaIsoControl().replaceFrom(secrets.describe(failure), ' '));
    }
  }

  void succeeded() {
    if (reported) {
      reported = false;
      log.info("Can purge {} again.", cdn);
    }
  }
}
