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

  /** By the rule's place. A cause may name a cookie, of which there can be any number. */
  private final Map<String, Set<Obstacle>> reported = new ConcurrentHashMap<>();

  /** Notes a tenant and thread-locals, and tells whether no page has had them lately. */
  boolean isNew(Map<String, String> context) {
    return !context.isEmpty() && contexts.asMap().put(context, true) == null;
  }

  /** Warns of a cause that has a fix, once for each rule. */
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
