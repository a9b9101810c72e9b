package dev.dollhouse.internal.othercache;

import dev.dollhouse.internal.block.Capture;
import dev.dollhouse.internal.block.DataReads;
import dev.dollhouse.internal.block.Engine;
import java.util.Collection;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Watches one cache of another library. Its methods are called after each read or change of that
 * cache. A read tags the entry that is being made with the key, and a change purges that tag.
 *
 * <p>The put that follows a miss does not count as a change, or each render would purge its own
 * entry. Whatever was read between the miss and the put is the value's {@link Origin}.
 */
public final class OtherCache {
  final CacheTags tags;
  final CacheKind kind;

  private final Supplier<@Nullable CacheTracker> trackers;
  private final int storage;
  private final Function<Object, @Nullable Object> peek;

  /** Whether any entry has been made from one of this cache's values. */
  private volatile boolean shown;

  /**
   * Starts to watch a cache.
   *
   * @param trackers gives null while there is no engine to report to
   * @param name the prefix of the cache's tags
   * @param storage the object that holds the cache's values
   * @param peek gives what an {@link CacheKind#INSPECTABLE} cache holds under a key
   */
  public OtherCache(
      Supplier<@Nullable CacheTracker> trackers,
      String name,
      CacheKind kind,
      @Nullable Object storage,
      Function<Object, @Nullable Object> peek) {
    this.trackers = trackers;
    this.tags = CacheTags.of(name);
    this.kind = kind;
    this.storage = System.identityHashCode(storage);
    this.peek = peek;
  }

  private CacheKey cacheKeyOf(Object key) {
    return new CacheKey(
        tags.values(), storage, kind == CacheKind.SHARED ? CacheKey.textOf(key) : key);
  }

  @Nullable Object peek(CacheKey cacheKey) {
    return peek.apply(cacheKey.key());
  }

  /** Adds the tags of a key to those of an entry. */
  void addTags(CacheKey cacheKey, boolean absent, Collection<String> others) {
    shown = true;
    others.add(tags.ofValue(cacheKey));
    if (absent) {
      others.add(tags.ofAbsence(cacheKey));
    }
    if (kind != CacheKind.SHARED) {
      others.add(Engine.LOCAL_TAG);
    }
  }

  public void hit(Object key, boolean isNull) {
    CacheTracker tracker = trackers.get();
    DataReads reads = tracker == null ? null : DataReads.current();
    if (tracker != null && reads != null) {
      reads.add(new Hit(this, tracker, cacheKeyOf(key), isNull));
    }
  }

  /**
   * Records a read that found nothing.
   *
   * @param asynchronous whether the value may be loaded and put on another thread
   */
  public void missed(Object key, boolean asynchronous) {
    CacheTracker tracker = trackers.get();
    if (tracker == null) {
      return;
    }
    CacheKey cacheKey = cacheKeyOf(key);
    Object owner = asynchronous ? null : Capture.owner();
    Miss earlier = tracker.misses.get(cacheKey);
    if (earlier != null) {
      earlier.giveUpLoad();
    }
    Miss miss =
        earlier != null && owner != null && earlier.owner == owner
            ? earlier
            : new Miss(this, tracker, cacheKey, owner);
    tracker.misses.put(cacheKey, miss);
    DataReads reads = DataReads.current();
    if (reads != null && kind != CacheKind.QUERY_RESULTS) {
      reads.add(miss);
    }
    miss.load = asynchronous ? null : startLoad(tracker, reads);
  }

  /** Returns null where an origin is not needed, or not worth its cost. */
  private @Nullable Load startLoad(CacheTracker tracker, @Nullable DataReads reads) {
    boolean wanted =
        kind == CacheKind.INSPECTABLE
            ? shown || (reads != null && reads.isRecording())
            : kind != CacheKind.PERMANENT;
    return wanted ? new Load(tracker.engine) : null;
  }

  /** Runs a loader that the cache itself calls. Call {@link #filled} once it has the value. */
  public <T extends @Nullable Object> T load(Object key, Callable<T> loader) throws Exception {
    CacheTracker tracker = trackers.get();
    Load load = tracker == null ? null : startLoad(tracker, DataReads.current());
    try {
      T value = loader.call();
      if (tracker != null) {
        setOrigin(tracker, cacheKeyOf(key), load);
      }
      return value;
    } finally {
      if (load != null) {
        load.giveUp();
      }
    }
  }

  private static void setOrigin(CacheTracker tracker, CacheKey cacheKey, @Nullable Load load) {
    Origin origin = load == null ? null : load.end();
    if (origin != null) {
      tracker.origins.put(cacheKey, origin);
    } else {
      tracker.origins.invalidate(cacheKey);
    }
  }

  /** Records that a key without a value was given one. */
  public void filled(Object key) {
    CacheTracker tracker = trackers.get();
    if (tracker != null) {
      CacheKey cacheKey = cacheKeyOf(key);
      forgetMiss(tracker, cacheKey);
      tracker.purge(tags.ofAbsence(cacheKey), tags.ofWhole());
    }
  }

  /**
   * Like {@link #filled}, for a value that did not come from {@link #load}, so that its origin is
   * unknown.
   */
  public void filledUnseen(Object key) {
    CacheTracker tracker = trackers.get();
    if (tracker != null) {
      tracker.origins.invalidate(cacheKeyOf(key));
      filled(key);
    }
  }

  /** Records a put. It is a fill if it follows the same request's miss, and otherwise a change. */
  public void put(Object key) {
    CacheTracker tracker = trackers.get();
    if (tracker == null) {
      return;
    }
    CacheKey cacheKey = cacheKeyOf(key);
    Miss miss = tracker.misses.remove(cacheKey);
    if (miss == null) {
      changed(key);
    } else if (miss.owner != null && miss.owner != Capture.owner()) {
      miss.giveUpLoad();
      changed(key);
    } else {
      setOrigin(tracker, cacheKey, miss.load);
      miss.load = null;
      miss.filled = new Hit(this, tracker, cacheKey, false);
      if (kind != CacheKind.QUERY_RESULTS) {
        filled(key);
      }
    }
  }

  /** Records that the load after a miss will put nothing. */
  public void abandoned(Object key) {
    CacheTracker tracker = trackers.get();
    if (tracker != null) {
      forgetMiss(tracker, cacheKeyOf(key));
    }
  }

  private static void forgetMiss(CacheTracker tracker, CacheKey cacheKey) {
    Miss miss = tracker.misses.remove(cacheKey);
    if (miss != null) {
      miss.giveUpLoad();
    }
  }

  /** Records that a key's value was evicted or replaced. */
  public void changed(Object key) {
    CacheTracker tracker = trackers.get();
    if (tracker != null) {
      CacheKey cacheKey = cacheKeyOf(key);
      tracker.origins.invalidate(cacheKey);
      tracker.drops.forget(cacheKey);
      noteChange(tracker, cacheKey);
      tracker.purge(tags.ofValue(cacheKey), tags.ofWhole());
    }
  }

  public void cleared() {
    CacheTracker tracker = trackers.get();
    if (tracker != null) {
      if (kind == CacheKind.INSPECTABLE) {
        tracker.drops.forgetAll(tags);
      }
      noteChange(tracker, tags);
      tracker.purge(tags.values(), tags.ofWhole());
    }
  }

  private void noteChange(CacheTracker tracker, Object keyOrAll) {
    if (kind == CacheKind.SHARED) {
      tracker.changedAt.put(keyOrAll, tracker.engine.now());
    }
  }
}
