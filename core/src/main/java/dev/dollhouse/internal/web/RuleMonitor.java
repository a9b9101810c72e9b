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
 * Warns of a page rule that does not pay off: nearly all its requests bypass the cache, or its
 * pages are stored and never hit. Each cause is warned of once. Thread-safe.
 *
 * <p>It counts the causes of the misses in a run of requests. The count starts again whenever more
 * than a tenth of the run are hits. A cause is <em>expected</em> if a correct application meets it
 * too, as with a signed-in visitor or a crawler.
 */
final class RuleMonitor {
  /**
   * How many misses with one unexpected cause lead to a warning. A rule that has had many hits
   * needs more.
   */
  private static final int MIN_MISSES = 20;

  /** How many misses lead to a warning if their causes are expected. */
  private static final int MAX_MISSES = 1000;

  /**
   * What a miss usually adds to its cause's count. A miss that stored different output for the same
   * path adds only 1, since a cold site rightly stores a page for each region or plan.
   */
  private static final int FULL_WEIGHT = 5;

  /** How often the output must change with a cause to depend on it. Fewer changes may be edits. */
  private static final int MIN_OUTPUT_CHANGES = 3;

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
          "Give the rule a longer TTL, purge only what has changed, or raise dollhouse.max-memory.");

  /** Represents the rule in warnings and meters. */
  private final Block block;

  /** A CDN serves most hits itself, so behind one, expected causes say nothing about the rule. */
  private final boolean isForCdn;

  private final LongAdder hits = new LongAdder();
  private final Multiset<Cause> bypasses = HashMultiset.create();
  private final Multiset<Cause> stores = HashMultiset.create();

  /** The causes that changed along with the output, when nothing else in the key had changed. */
  private final Multiset<Cause> outputChanges = HashMultiset.create();

  private final Cache<String, Stored> lastStored =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_PATHS).build();

  private long hitsBefore;
  private long allMisses;
  private int misses;

  /** How many of the misses had an unexpected cause. */
  private int unexpected;

  private int warnings;
  private final Set<Cause> reported = new HashSet<>();

  /**
   * A summary of a stored page, to tell why the same path is stored again.
   *
   * @param query a hash of its query
   * @param parts a hash of each part of its key, except the path
   * @param body a hash of its output
   */
  record Stored(int query, Map<Cause, Integer> parts, int body) {}

  RuleMonitor(Block block) {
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
    // If there is an expected cause, such as being signed in, the visitor's other cookies are not
    // to blame.
    List<Cause> expected = obstacle.causes().stream().filter(Cause::isExpected).toList();
    count(bypasses, expected.isEmpty() ? obstacle.causes() : expected, false);
  }

  void stored(String path, Stored now) {
    Stored before = lastStored.asMap().put(path, now);
    count(stores, whyStoredAgain(before, now), before != null && before.body != now.body);
  }

  /**
   * Returns the parts of the key that have changed. A different query counts as a different page,
   * unless the output is the same.
   */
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

  private synchronized void count(
      Multiset<Cause> counts, List<Cause> causes, boolean outputChanged) {
    if (causes.stream().allMatch(cause -> isForCdn && cause.isExpected())
        || warnings >= MAX_WARNINGS
        || !Collections.disjoint(reported, causes)) {
      return;
    }
    long allHits = hits.sum();
    long neededMisses = Longs.constrainToRange(allHits / 10, MIN_MISSES, MAX_MISSES);
    if (9 * (allHits - hitsBefore) > misses && allHits - hitsBefore + misses >= neededMisses) {
      startOver(allHits);
    }
    long recentHits = allHits - hitsBefore;

    misses++;
    allMisses++;
    unexpected += causes.stream().allMatch(Cause::isExpected) ? 0 : 1;
    if (outputChanged && causes.stream().allMatch(Cause::staysReadable)) {
      Iterables.addAll(outputChanges, Iterables.limit(causes, MAX_NAMED));
    }
    int weight = outputChanged ? 1 : FULL_WEIGHT;
    boolean proven = false;
    for (Cause cause : Iterables.limit(causes, 4 * MAX_NAMED)) {
      proven |=
          counts.add(cause, weight) + weight >= FULL_WEIGHT * neededMisses && !cause.isExpected();
    }
    proven &= unexpected >= 9 * recentHits && 2 * unexpected >= misses;
    if (proven || misses >= MAX_MISSES) {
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
    outputChanges.clear();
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
        Cause.fixFor(
            main.stream()
                .map(
                    cause ->
                        outputChanges.count(cause) < MIN_OUTPUT_CHANGES
                            ? cause
                            : cause.shownByPage())
                .toList()));
    reported.addAll(main);
    // Warnings are capped, since a cause may have a new name each time.
    warnings += proven ? 1 : MAX_WARNINGS;
  }
}
