package dev.dollhouse.internal.web;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Comparators;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.Sets;
import com.google.common.primitives.Longs;
import dev.dollhouse.internal.block.Block;
import dev.dollhouse.internal.block.Cause;
import dev.dollhouse.internal.finding.FindingKind;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Warns, once for each cause, of a page rule that does not pay off, because nearly all its requests
 * are passed over, or their pages are stored and not asked for again. Thread-safe.
 *
 * <p>It counts the causes of a run of requests with under a tenth of hits. Any better run starts
 * the count again.
 */
final class PageWatch {
  /** How many requests with one cause make a pattern. A rule that has had many hits needs more. */
  private static final int ENOUGH = 20;

  /** How many make one of what a sound application meets too, such as a crawler. */
  private static final int PLENTY = 1000;

  /**
   * What most requests add to their cause's count. One that stored another output adds only one,
   * since a cold site also stores a page for each of its regions or plans.
   */
  private static final int SURE = 5;

  private static final int MAX_WARNINGS = 5;
  private static final int MAX_PATHS = 500;
  private static final int MAX_NAMED = 5;

  private static final Cause NEW_PAGE =
      Cause.expected(
          "each address is asked for only once",
          "Give the rule a longer TTL or fewer pages, or remove it.");
  private static final Cause DROPPED =
      Cause.expected(
          "each page expires, is purged or is evicted before its next guest",
          "Give the rule a longer TTL, purge less, or raise dollhouse.max-memory.");

  /** Stands for the rule in warnings and meters. */
  private final Block block;

  /** A CDN keeps most hits to itself, so what a sound application meets says nothing then. */
  private final boolean isForCdn;

  private final LongAdder hits = new LongAdder();
  private final Multiset<Cause> bypasses = HashMultiset.create();
  private final Multiset<Cause> stores = HashMultiset.create();
  private final Cache<String, Stored> lastStored =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_PATHS).build();

  private long hitsBefore;
  private long allMisses;
  private int misses;

  /** How many of the misses had a cause that a sound application does not meet. */
  private int unexpected;

  private int warnings;
  private final Set<Cause> reported = new HashSet<>();

  /**
   * A page that has been stored.
   *
   * @param query a hash of its query
   * @param parts a hash of each part of its key but the path
   * @param body a hash of its output
   */
  record Stored(int query, Map<Cause, Integer> parts, int body) {}

  PageWatch(Block block) {
    this.block = block;
    this.isForCdn = block.isForCdn();
  }

  void hit() {
    hits.increment();
  }

  void bypassed(Obstacle obstacle) {
    block.countBypass();
    notStored(obstacle);
  }

  void notStored(Obstacle obstacle) {
    // Whatever else a signed-in visitor brings along is no cause by itself.
    List<Cause> expected = obstacle.causes().stream().filter(Cause::isExpected).toList();
    count(bypasses, expected.isEmpty() ? obstacle.causes() : expected, SURE);
  }

  void stored(String path, Stored now) {
    Stored before = lastStored.asMap().put(path, now);
    count(
        stores, whyStoredAgain(before, now), before == null || before.body == now.body ? SURE : 1);
  }

  /** Another query is another page, unless its output is the same. */
  private static List<Cause> whyStoredAgain(@Nullable Stored before, Stored now) {
    if (before == null || (before.query != now.query && before.body != now.body)) {
      return List.of(NEW_PAGE);
    }
    List<Cause> changed =
        Sets.union(before.parts.keySet(), now.parts.keySet()).stream()
            .filter(part -> !Objects.equals(before.parts.get(part), now.parts.get(part)))
            .toList();
    return changed.isEmpty() ? List.of(DROPPED) : changed;
  }

  private synchronized void count(Multiset<Cause> counts, List<Cause> causes, int weight) {
    if (causes.stream().allMatch(cause -> isForCdn && cause.isExpected())
        || warnings >= MAX_WARNINGS
        || !Collections.disjoint(reported, causes)) {
      return;
    }
    long allHits = hits.sum();
    long enough = Longs.constrainToRange(allHits / 10, ENOUGH, PLENTY);
    if (9 * (allHits - hitsBefore) > misses && allHits - hitsBefore + misses >= enough) {
      startOver(allHits);
    }
    long recentHits = allHits - hitsBefore;

    misses++;
    allMisses++;
    unexpected += causes.stream().allMatch(Cause::isExpected) ? 0 : 1;
    boolean proven = false;
    for (Cause cause : Iterables.limit(causes, 4 * MAX_NAMED)) {
      proven |= counts.add(cause, weight) + weight >= SURE * enough && !cause.isExpected();
    }
    proven &= unexpected >= 9 * recentHits && 2 * unexpected >= misses;
    if (proven || misses >= PLENTY) {
      // A run of signed-in visitors or a crawl says nothing against a rule that has paid off so
      // far.
      if (2 * unexpected >= misses || allMisses >= 9 * allHits) {
        warn(
            proven
                ? counts
                : Comparators.max(bypasses, stores, Comparator.comparingInt(Multiset::size)),
            proven,
            recentHits);
      }
      startOver(allHits);
    }
  }

  private void startOver(long allHits) {
    hitsBefore = allHits;
    misses = 0;
    unexpected = 0;
    bypasses.clear();
    stores.clear();
  }

  @SuppressWarnings("ReferenceEquality")
  private void warn(Multiset<Cause> counts, boolean proven, long recentHits) {
    List<Cause> ranked =
        Multisets.copyHighestCountFirst(counts).elementSet().stream()
            .filter(cause -> !(proven && cause.isExpected()))
            .toList();
    int most = counts.count(ranked.get(0));
    List<Cause> main =
        ranked.stream().filter(cause -> 4 * counts.count(cause) >= most).limit(MAX_NAMED).toList();
    block.advise(
        counts == stores ? FindingKind.NEVER_REUSED : FindingKind.MOSTLY_BYPASSED,
        main,
        (counts == stores ? "stores pages that are not hit" : "is nearly always bypassed")
            + ", with "
            + recentHits
            + " hits in "
            + (recentHits + misses)
            + " requests. The cause: "
            + main.stream().map(Cause::text).collect(Collectors.joining("; ")),
        Cause.fixFor(main));
    reported.addAll(main);
    // A cause with a new name each time would otherwise never stop.
    warnings += proven ? 1 : MAX_WARNINGS;
  }
}
