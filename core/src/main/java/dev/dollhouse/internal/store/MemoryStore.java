package dev.dollhouse.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import com.github.benmanes.caffeine.cache.Policy;
import com.github.benmanes.caffeine.cache.RemovalCause;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.PurgeLog;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A store in this process, bounded by bytes. It starts no thread. */
public final class MemoryStore implements Store {
  /**
   * How often a hit is reported to Caffeine. That costs more than the lookup, and a few reports a
   * second keep an entry hot.
   */
  private static final long USE_INTERVAL_MILLIS = 100;

  /**
   * A caller reads the clock a moment before it calls, so times arrive out of order. A time this
   * far back means that the clock was set back.
   */
  private static final long MAX_DELAY_MILLIS = 10_000;

  /**
   * How often expired entries are dropped. Caffeine does that only on writes, and until then they
   * would count against their shares.
   */
  private static final long SWEEP_MILLIS = 1000;

  private final Cache<Key, Held> entries;
  private final Policy<Key, Held> quiet;
  private final FairEviction<Key, Held> fair;
  private final Share unowned = new Share();
  private final PurgeLog log = new PurgeLog();
  private final LongAdder evictions = new LongAdder();

  /**
   * Caffeine's clock. It is read on every lookup, so it gives the time that the caller has passed
   * in, rather than asking a real clock again.
   */
  private volatile Time time;

  public MemoryStore(long maxBytes, long now) {
    this.time = new Time(now, 0);
    this.entries =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .ticker(() -> TimeUnit.MILLISECONDS.toNanos(time.elapsed()))
            .maximumWeight(maxBytes)
            .weigher((Key key, Held held) -> held.weight())
            .removalListener(
                (@Nullable Key key, @Nullable Held held, RemovalCause cause) ->
                    requireNonNull(held).removed())
            .expireAfter(new Remaining())
            .evictionListener(
                (key, held, cause) -> evictions.add(cause == RemovalCause.SIZE ? 1 : 0))
            .build();
    this.quiet = entries.policy();
    this.fair = new FairEviction<>(entries);
  }

  @Override
  public @Nullable Entry getLocal(Key key, long now) {
    advanceTo(now);
    Held held = quiet.getIfPresentQuietly(key);
    if (held == null || now >= held.keepUntil) {
      return null;
    }
    held.use();
    if (now >= held.nextUse) {
      held.nextUse = now + USE_INTERVAL_MILLIS;
      var unused = entries.getIfPresent(key);
    }
    return held.entry;
  }

  @Override
  public void putLocal(Entry entry, long now) {
    advanceTo(now);
    fair.put(entry.key(), new Held(entry, requireNonNullElse(entry.share(), unowned), now));
  }

  @Override
  public Slice exchange(Position known, Collection<Purge> adding) {
    return log.exchange(known, adding);
  }

  @Override
  public List<ShardSample> sample(long now) {
    List<Measure> all =
        live(now)
            .map(entry -> new Measure(Measure.Kind.BLOCK, entry.block(), entry.weight(), true))
            .toList();
    return List.of(new ShardSample(all.size(), all));
  }

  @Override
  public long delete(String block, long now) {
    return drop(block, now).size();
  }

  /** Drops a block's entries, and returns their keys. */
  List<Key> drop(String block, long now) {
    List<Key> keys =
        live(now).filter(entry -> entry.block().equals(block)).map(Entry::key).toList();
    entries.invalidateAll(keys);
    return keys;
  }

  /** Returns the entries that have not expired, purged or not. */
  public Stream<Entry> live(long now) {
    advanceTo(now);
    return entries.asMap().values().stream()
        .filter(held -> now < held.keepUntil)
        .map(held -> held.entry);
  }

  @Override
  public void forget() {
    entries.invalidateAll();
  }

  @Override
  public void close() {
    forget();
  }

  @Override
  public MemoryStore near() {
    return this;
  }

  /** Sets another bound, and evicts what is over it. */
  public void resize(long maxBytes) {
    quiet.eviction().orElseThrow().setMaximum(maxBytes);
  }

  /** Drops the entries whose time is up, which otherwise waits for traffic. */
  public void dropExpired(long now) {
    advanceTo(now);
    entries.cleanUp();
  }

  /** Returns how many entries it holds. */
  public long size() {
    return entries.estimatedSize();
  }

  /** Returns how many entries it has dropped for lack of room. */
  public long evictions() {
    return evictions.sum() + fair.evicted();
  }

  /** Returns the bytes held, after dropping what is due. */
  public long weight() {
    entries.cleanUp();
    return quiet.eviction().orElseThrow().weightedSize().orElseThrow();
  }

  private void advanceTo(long now) {
    Time last = time;
    if (now > last.now()) {
      time = new Time(now, last.elapsed() + now - last.now());
      if (now / SWEEP_MILLIS != last.now() / SWEEP_MILLIS) {
        sweep();
      }
    } else if (now < last.now() - MAX_DELAY_MILLIS) {
      time = new Time(now, last.elapsed());
      // The clock was set back. Entries that were stored "in the future" would live too long.
      entries.asMap().values().removeIf(held -> held.storedAt > now);
    }
  }

  /** Drops all expired entries. One call of {@code cleanUp} drops only a limited number. */
  private void sweep() {
    long before;
    do {
      before = entries.estimatedSize();
      entries.cleanUp();
    } while (entries.estimatedSize() < before);
  }

  /**
   * The latest time that a caller has passed in.
   *
   * @param elapsed the milliseconds since the store was made, which do not go back when the clock
   *     does
   */
  private record Time(long now, long elapsed) {}

  private static final class Held extends Share.Item {
    final Entry entry;
    final long storedAt;
    final long keepUntil;

    /** When to report a hit to Caffeine again. A race only repeats or skips a report. */
    long nextUse;

    Held(Entry entry, Share share, long now) {
      super(share, entry.weight());
      this.storedAt = now;
      this.entry = entry;
      this.keepUntil = entry.lifetime().keepUntil();
    }
  }

  /** Gives Caffeine what is left of an entry's lifetime. */
  private static final class Remaining implements Expiry<Key, Held> {
    @Override
    public long expireAfterCreate(Key key, Held held, long ticks) {
      return Math.max(0, TimeUnit.MILLISECONDS.toNanos(held.keepUntil - held.storedAt));
    }

    @Override
    public long expireAfterUpdate(Key key, Held held, long ticks, long remaining) {
      return expireAfterCreate(key, held, ticks);
    }

    @Override
    public long expireAfterRead(Key key, Held held, long ticks, long remaining) {
      return remaining;
    }
  }
}
