package dev.dollhouse.internal.cdn;

import com.google.common.base.Ticker;
import dev.dollhouse.spi.Cdn;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Keeps calls within a CDN's rate limit, as a token bucket. Not thread-safe. */
final class Quota {
  private final int burst;
  private final double perNano;
  private final Ticker ticker;
  private double left;
  private long countedAt;

  Quota(int burst, int perMinute, Ticker ticker) {
    this.burst = burst;
    this.perNano = perMinute / (double) TimeUnit.MINUTES.toNanos(1);
    this.ticker = ticker;
    this.left = burst;
    this.countedAt = ticker.read();
  }

  void take(int count) throws Cdn.RetryLater {
    long now = ticker.read();
    left = Math.min(burst, left + (double) (now - countedAt) * perNano);
    countedAt = now;
    if (left < count) {
      throw new Cdn.RetryLater(
          "its rate limit allows no more now. Purge less often.",
          Duration.ofNanos((long) Math.ceil((count - left) / perNano)));
    }
    left -= count;
  }
}
