package dev.dollhouse.internal.block;

import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.key.Heap;
import dev.dollhouse.internal.key.KeyBuilder;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.internal.store.Entry;
import java.util.OptionalInt;

/**
 * Works out the {@link MissReason} of a render, by comparing its entry with the one before it.
 *
 * <p>If the earlier entry is gone, its expiry time tells whether it expired or was evicted. Those
 * times are kept for the latest keys only, so a key that has been forgotten counts as new.
 */
final class MissClassifier {
  /** By the hash of a key, the second in which its entry expires. */
  private final RecentHashes expiries =
      RecentHashes.withValues(Heap.fit(1 << 13) * RecentHashes.BUCKET_SIZE);

  private final Engine engine;

  MissClassifier(Engine engine) {
    this.engine = engine;
  }

  /**
   * Returns why an entry had to be rendered. Call it before that entry is stored.
   *
   * @param began when the render began
   */
  MissReason reasonFor(Entry made, long began) {
    Entry before = engine.store.getLocal(made.key(), began);
    OptionalInt expiry = remember(made);
    if (before == null) {
      if (expiry.isEmpty()) {
        return MissReason.NEW_KEY;
      }
      return secondOf(began) - expiry.getAsInt() >= 0 ? MissReason.EXPIRED : MissReason.EVICTED;
    } else if (!before.version().equals(made.version())) {
      return MissReason.MODEL_CHANGED;
    } else if (!engine.replica.holds(before.stamp(), Stamp.LONG_AGO)) {
      return MissReason.PURGED;
    } else if (!Maps.difference(before.templates(), made.templates())
        .entriesDiffering()
        .isEmpty()) {
      return MissReason.TEMPLATE_CHANGED;
    } else if (!EntryReader.isFresh(before, began)) {
      return MissReason.EXPIRED;
    }
    return engine.replica.lags() ? MissReason.STORE_DOWN : MissReason.OTHER;
  }

  /** Notes when an entry expires, and returns the second that was noted for its key before. */
  @CanIgnoreReturnValue
  OptionalInt remember(Entry entry) {
    int hash = (int) KeyBuilder.mix(0, entry.key().fullHash());
    return expiries.put(hash, secondOf(entry.lifetime().freshUntil()));
  }

  private static int secondOf(long millis) {
    return (int) (millis / 1000);
  }
}
