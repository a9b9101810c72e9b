package dev.dollhouse.internal.othercache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.key.Heap;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.TagUsage;
import dev.dollhouse.internal.purge.Tags;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentMap;

/**
 * What one engine remembers of the values in other libraries' caches. Forgetting any of it costs
 * hits, but causes no wrong page.
 */
public final class CacheTracker {
  private static final int MAX_TAGS = Heap.fit(100_000);
  private static final int MAX_MISSES = 1000;
  private static final int MAX_CHANGES = 1000;

  final Engine engine;
  final DropWatch drops;

  final Cache<CacheKey, Origin> origins =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MAX_TAGS)
          .weigher((CacheKey cacheKey, Origin origin) -> 2 + origin.stamp.tags().size())
          .build();

  /** The latest miss of each key that has had no put since. */
  final ConcurrentMap<CacheKey, Miss> misses =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumSize(MAX_MISSES)
          .<CacheKey, Miss>build()
          .asMap();

  /**
   * When a key or a whole cache was last changed. A key is named by its {@link CacheKey}, and a
   * cache by its {@link CacheTags}.
   */
  final Cache<Object, Long> changedAt =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_CHANGES).build();

  public CacheTracker(Engine engine) {
    this.engine = engine;
    this.drops = new DropWatch(engine);
  }

  public Engine engine() {
    return engine;
  }

  /**
   * Purges tags or whole types. Those of a type that no entry has used go to {@link
   * TagUsage#purgeUnread} instead.
   */
  void purge(String... tagsAndTypes) {
    TagUsage usage = engine.usage();
    List<Purge> read = new ArrayList<>();
    List<Purge> unread = new ArrayList<>();
    for (String each : tagsAndTypes) {
      String type = Tags.typeOf(each);
      if (usage.isRead(type)) {
        read.add(TagUsage.purgeOf(each));
      } else {
        unread.add(TagUsage.purgeOf(type));
      }
    }
    usage.purgeUnread(unread);
    var unused = engine.purging().purge(read);
  }
}
