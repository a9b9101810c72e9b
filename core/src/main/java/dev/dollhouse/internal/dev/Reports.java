package dev.dollhouse.internal.dev;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.dollhouse.internal.block.BlockStats;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Environment;
import dev.dollhouse.internal.block.Growth;
import dev.dollhouse.internal.block.MissReason;
import dev.dollhouse.internal.block.Tally;
import dev.dollhouse.internal.finding.FindingKind;
import dev.dollhouse.report.BlockReport;
import dev.dollhouse.report.Finding;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the reports of dev mode and of {@code prod} have in common. */
final class Reports {
  static final Comparator<Finding> MOST_SERIOUS_FIRST =
      Comparator.comparing((Finding finding) -> FindingKind.named(finding.id()))
          .thenComparing(Finding::place);

  private static final Set<FindingKind> GROWING =
      Set.of(FindingKind.UNBOUNDED_KEY, FindingKind.KEY_PRODUCT);

  private Reports() {}

  /** Asks what is wrong with the shared store's settings. */
  static Optional<Finding> ofStore(Engine engine) {
    return engine
        .store()
        .risk()
        .map(
            risk ->
                new Finding(
                    FindingKind.EVICTION_POLICY.id(),
                    "dollhouse.store",
                    "",
                    risk,
                    "Set maxmemory, and set maxmemory-policy to volatile-lru, or to allkeys-lru if the server holds only caches."));
  }

  /**
   * Returns the findings that belong to no block: why caching is off, and the thread-locals that
   * cost hits.
   */
  static List<Finding> ofApplication(Engine engine) {
    return Stream.concat(
            Stream.ofNullable(engine.objection())
                .map(warning -> ofWarning(FindingKind.UNSUPPORTED, warning)),
            engine.environment().problems().stream().map(Reports::ofThreadLocal))
        .toList();
  }

  /**
   * Makes a finding of a warning. Its first sentence becomes the evidence, and the rest the fix.
   */
  static Finding ofWarning(FindingKind kind, String warning) {
    List<String> halves = Splitter.onPattern("(?<=\\.) ").limit(2).splitToList(warning);
    return new Finding(kind.id(), "dollhouse", "", halves.get(0), Iterables.get(halves, 1, ""));
  }

  private static Finding ofThreadLocal(Environment.Problem problem) {
    FindingKind kind = problem.multiplies() ? FindingKind.UNBOUNDED_KEY : FindingKind.OPAQUE_VALUE;
    return new Finding(
        kind.id(), "thread-local " + problem.threadLocal(), "", problem.cause(), problem.fix());
  }

  static Map<String, Long> missReasons(BlockStats stats) {
    Map<String, Long> counts = new LinkedHashMap<>();
    for (MissReason reason : MissReason.values()) {
      counts.put(reason.id(), stats.misses(reason));
    }
    return counts;
  }

  /**
   * Returns what a block's entries would take after one {@code ttl}. Only keys that a finding calls
   * endless or multiplying are taken to keep coming. A card for each product also has new keys on
   * every request at first, but only until the catalog has been shown.
   */
  static long projectedBytes(Tally tally, List<Growth.Point> growth, Collection<Finding> findings) {
    long bytes = tally.bytes();
    if (findings.stream().noneMatch(each -> GROWING.contains(FindingKind.named(each.id())))) {
      return bytes;
    }
    double entryBytes =
        (double) tally.stats.storedBytes() / (double) Math.max(1, tally.stats.stored());
    return Math.max(bytes, Math.round(Growth.keysIn(tally.ttlMillis(), growth) * entryBytes));
  }

  static List<BlockReport.Point> growth(List<Growth.Point> points) {
    return points.stream().map(point -> new BlockReport.Point(point.uses(), point.keys())).toList();
  }
}
