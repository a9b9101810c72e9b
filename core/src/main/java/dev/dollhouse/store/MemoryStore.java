package dev.dollhouse.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import dev.dollhouse.key.Key;
import dev.dollhouse.purge.Position;
import dev.dollhouse.purge.Purge;
import dev.dollhouse.purge.PurgeLog;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A store in this process, bounded by bytes. It starts no thread. */
public final class MemoryStore implements Store {
  private final Cache<Key, Entry> entries;
  private final PurgeLog log = new PurgeLog();
  private final long origin;

  /** Caffeine reads its clock on every lookup, so it is given the time that callers pass in. */
  private volatile long now;

  public MemoryStore(long maxBytes, long now) {
    this.origin = now;
    this.now = now;
    this.entries =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .ticker(() -> TimeUnit.MILLISECONDS.toNanos(this.now - origin))
            .maximumWeight(maxBytes)
            .weigher((Key key, Entry entry) -> entry.weight())
            .expireAfter(new Remaining())
            .build();
  }

  @Override
  public @Nullable Entry[] read(@Nullable Key[] keys, long now) {
    @Nullable Entry[] found = new Entry[keys.length];
    for (int i = 0; i < keys.length; i++) {
      Key key = keys[i];
      found[i] = key == null ? null : read(key, now);
    }
    return found;
  }

  @Override
  public @Nullable Entry read(Key key, long now) {
    advanceTo(now);
    Entry entry = entries.getIfPresent(key);
    return entry != null && now < entry.lifetime().keepUntil() ? entry : null;
  }

  @Override
  public void write(List<Entry> batch, long now) {
    advanceTo(now);
    for (Entry entry : batch) {
      entries.put(entry.key(), entry);
    }
  }

  @Override
  public void append(Collection<Purge> purges) {
    log.append(purges);
  }

  @Override
  public Slice since(Position position) {
    return log.since(position);
  }

  @Override
  public void close() {
    entries.invalidateAll();
  }

  /** Returns the bytes held, after dropping what is due. */
  long weight() {
    entries.cleanUp();
    return entries.policy().eviction().orElseThrow().weightedSize().orElseThrow();
  }

  private void advanceTo(long time) {
    if (time > now) {
      now = time;
    }
  }

  /** Gives Caffeine what is left of an entry's lifetime. */
  private final class Remaining implements Expiry<Key, Entry> {
    @Override
    public long expireAfterCreate(Key key, Entry entry, long ticks) {
      return Math.max(
          0, TimeUnit.MILLISECONDS.toNanos(entry.lifetime().keepUntil() - origin) - ticks);
    }

    @Override
    public long expireAfterUpdate(Key key, Entry entry, long ticks, long remaining) {
      return expireAfterCreate(key, entry, ticks);
    }

    @Override
    public long expireAfterRead(Key key, Entry entry, long ticks, long remaining) {
      return remaining;
    }
  }
}
