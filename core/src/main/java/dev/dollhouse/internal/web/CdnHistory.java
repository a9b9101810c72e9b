package dev.dollhouse.internal.web;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.dollhouse.internal.block.Block;
import dev.dollhouse.internal.block.Cause;
import dev.dollhouse.internal.finding.FindingKind;
import dev.dollhouse.internal.key.Heap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What a node remembers of the pages that it has offered to a CDN. Thread-safe. */
final class CdnHistory {
  private static final int MAX_CONTEXTS = Heap.fit(10_000);
  private static final int MAX_WARNINGS = 5;

  private final Cache<Map<String, String>, Boolean> contexts =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_CONTEXTS).build();

  /**
   * The causes that have been warned of, by rule. Their number is capped, since a cause may name
   * any cookie.
   */
  private final Map<String, Set<Obstacle>> reported = new ConcurrentHashMap<>();

  /**
   * Notes a page's tenant and thread-locals, and tells whether this is the first page to have those
   * values lately.
   */
  boolean isNew(Map<String, String> context) {
    return !context.isEmpty() && contexts.asMap().put(context, true) == null;
  }

  /**
   * Warns that a page was kept from the CDN, once for each rule and cause. A cause with no fix gets
   * no warning.
   */
  void keptPrivate(Block page, Obstacle why) {
    if (why.causes().isEmpty()) {
      return;
    }
    Set<Obstacle> known =
        reported.computeIfAbsent(page.spec().place(), unused -> ConcurrentHashMap.newKeySet());
    if (known.size() < MAX_WARNINGS && known.add(why)) {
      page.advise(
          FindingKind.KEPT_FROM_CDN,
          why,
          "has a page that the CDN may not keep, because " + why.detail(),
          Cause.fixFor(why.causes()));
    }
  }
}
