package dev.dollhouse.internal.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Policy;
import dev.dollhouse.internal.store.Share.Item;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Keeps one block from pushing all other blocks' entries out of memory. Thread-safe.
 *
 * <p>Caffeine evicts what is used least. So a block with endless keys, such as one that a crawler
 * hits, can displace any entry that is used less than its own. This class makes room just before
 * Caffeine would, and takes it from the {@link Share}s that are too large.
 *
 * <p>A share is too large if it holds over half of the cache, or if its unpopular items hold over
 * an eighth. Shares that are seldom reused give up items first, and then those that have stored the
 * most lately. If no share is too large, Caffeine decides.
 */
public final class FairEviction<K, V extends Item> {
  /**
   * Making room scans every item, so it is done only after each sixteenth of the cache has been
   * written.
   */
  private static final int STEPS = 16;

  private final Cache<K, V> cache;
  private final Policy.Eviction<K, V> eviction;
  private final AtomicLong stored = new AtomicLong();
  private final LongAdder evicted = new LongAdder();
  private final Lock lock = new ReentrantLock();
  private volatile long maxBytes;
  private volatile long nextStep;

  /**
   * Wraps a cache. The cache must weigh items by {@link Item#weight()}, and call {@link
   * Item#removed} for each item that it drops.
   */
  public FairEviction(Cache<K, V> cache) {
    this.cache = cache;
    this.eviction = cache.policy().eviction().orElseThrow();
    this.maxBytes = eviction.getMaximum();
  }

  public void put(K key, V item) {
    long total = stored.addAndGet(item.weight);
    item.share.addStored(item.weight, total, maxBytes);
    if (total >= nextStep && lock.tryLock()) {
      try {
        maxBytes = eviction.getMaximum();
        long step = maxBytes / STEPS;
        nextStep = total + step;
        makeRoom(eviction.weightedSize().orElseThrow() + item.weight + step - maxBytes);
      } finally {
        lock.unlock();
      }
    }
    item.add(cache.policy().getIfPresentQuietly(key));
    cache.put(key, item);
  }

  /** Returns how many items it has evicted, which Caffeine does not count. */
  public long evicted() {
    return evicted.sum();
  }

  private void makeRoom(long bytes) {
    if (bytes <= 0) {
      return;
    }
    Map<Share, ShareItems> byShare = new HashMap<>();
    cache
        .asMap()
        .forEach(
            (key, item) -> byShare.computeIfAbsent(item.share, ShareItems::new).add(key, item));
    List<ShareItems> candidates = new ArrayList<>(byShare.values());
    candidates.sort(
        Comparator.comparing((ShareItems share) -> !share.isSeldomReused)
            .thenComparingDouble(share -> -share.storedLately));
    long missing = bytes;
    for (ShareItems candidate : candidates) {
      missing -= candidate.evict(missing);
    }
  }

  /** The order in which a share gives up its items. */
  private enum Rank {
    UNREAD,
    SELDOM_READ,
    POPULAR,
    RECENT,
    /** Every item is recent when the cache first fills, so only their uses tell them apart. */
    RECENT_AND_POPULAR;

    static Rank of(Item item) {
      if (item.recent) {
        return item.uses < Item.POPULAR ? RECENT : RECENT_AND_POPULAR;
      }
      return item.uses == 0 ? UNREAD : item.uses < Item.POPULAR ? SELDOM_READ : POPULAR;
    }
  }

  /** One share's items. */
  private final class ShareItems {
    final boolean isSeldomReused;
    final double storedLately;
    private final Map<Rank, List<Map.Entry<K, V>>> ranks = new EnumMap<>(Rank.class);
    private long bytes;
    private long unpopularBytes;

    ShareItems(Share share) {
      this.isSeldomReused = share.isSeldomReused(maxBytes);
      this.storedLately = share.storedLately(stored.get(), maxBytes);
    }

    void add(K key, V item) {
      ranks.computeIfAbsent(Rank.of(item), unused -> new ArrayList<>()).add(Map.entry(key, item));
      item.recent = false;
      bytes += item.weight;
      unpopularBytes += item.uses < Item.POPULAR ? item.weight : 0;
    }

    /**
     * Evicts up to about {@code wanted} bytes, but only while this share is too large. Returns the
     * bytes freed.
     */
    long evict(long wanted) {
      long toFree = Math.min(wanted, Math.max(bytes - maxBytes / 2, unpopularBytes - maxBytes / 8));
      long freed = 0;
      for (List<Map.Entry<K, V>> items : ranks.values()) {
        // Victims are random. Evicting the oldest would give no hits at all to a loop over slightly
        // more items than fit.
        for (int left = items.size(); left > 0 && freed < toFree; left--) {
          Collections.swap(items, ThreadLocalRandom.current().nextInt(left), left - 1);
          Map.Entry<K, V> victim = items.get(left - 1);
          if (cache.asMap().remove(victim.getKey(), victim.getValue())) {
            freed += victim.getValue().weight;
            if (victim.getValue().uses == 0) {
              victim.getValue().share.lostUnread();
            }
            evicted.increment();
          }
        }
      }
      return freed;
    }
  }
}
