package dev.dollhouse.internal.purge;

import dev.dollhouse.internal.key.Heap;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The purges that are to be made a second time, after {@code dollhouse.purge-again-after}. That
 * drops any entry that was rendered meanwhile from a lagging database replica.
 */
final class RepeatedPurges {
  private static final int MAX_PURGES = Heap.fit(100_000);

  private final long delayMillis;
  private final Map<Purge, Long> due = new LinkedHashMap<>();
  private volatile long next = Long.MAX_VALUE;

  RepeatedPurges(Duration delay) {
    this.delayMillis = delay.toMillis();
  }

  synchronized void add(Collection<Purge> purges, long now) {
    if (delayMillis == 0) {
      return;
    }
    boolean full = due.size() + purges.size() > MAX_PURGES;
    for (Purge purge : purges) {
      // A purge that comes again only postpones its repeat, since it does the work of the earlier
      // one's repeat itself.
      Purge kept = !full ? purge : due.size() < 2 * MAX_PURGES ? purge.widened() : Purge.ALL;
      due.remove(kept);
      due.put(kept, now + delayMillis);
    }
    next = Math.min(next, now + delayMillis);
  }

  /** Returns when the next one is due, in milliseconds since the epoch. */
  long next() {
    return next;
  }

  /**
   * Passes the due purges to the consumer. {@link #next} advances only afterwards, so no request
   * can find nothing due before they are applied.
   */
  synchronized void fire(long now, Consumer<List<Purge>> purge) {
    List<Purge> fired = new ArrayList<>();
    long following = Long.MAX_VALUE;
    for (Map.Entry<Purge, Long> repeat : due.entrySet()) {
      if (repeat.getValue() > now) {
        following = repeat.getValue();
        break;
      }
      fired.add(repeat.getKey());
    }
    if (!fired.isEmpty()) {
      purge.accept(fired);
      fired.forEach(due::remove);
    }
    next = following;
  }
}
