package dev.dollhouse.internal.dev;

import com.google.common.collect.Iterables;
import dev.dollhouse.internal.block.BlockStats;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Growth;
import dev.dollhouse.internal.block.MissReason;
import dev.dollhouse.internal.block.Tally;
import dev.dollhouse.internal.finding.FindingKind;
import dev.dollhouse.report.BlockReport;
import dev.dollhouse.report.Finding;
import dev.dollhouse.report.Report;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The report outside dev mode, made from counts alone. A block's logged warning may name a cookie,
 * a parameter or a map's key that a visitor chose, so its finding is fixed text that points to the
 * log.
 */
public final class ProdReport {
  /** How many misses a finding needs. */
  private static final int MIN_EVIDENCE = 1000;

  private static final String SEE_LOG =
      "This node's log has a warning that starts with this place, and gives the cause and the fix.";

  private static final Set<MissReason> ENDED =
      Set.of(MissReason.EXPIRED, MissReason.EVICTED, MissReason.PURGED, MissReason.MODEL_CHANGED);

  private final Tally tally;
  private final BlockStats stats;
  private final List<Growth.Point> growth;

  private ProdReport(Tally tally, long now) {
    this.tally = tally;
    this.stats = tally.stats;
    this.growth = tally.growth(now);
  }

  public static Report of(Engine engine) {
    List<Finding> findings = new ArrayList<>(Reports.ofApplication(engine));
    Reports.ofStore(engine).ifPresent(findings::add);
    engine
        .reportedWarnings()
        .forEach(warning -> findings.add(Reports.ofWarning(FindingKind.WARNING, warning)));
    // Entries that have expired count in a block's bytes until they are dropped.
    engine.store().near().dropExpired(engine.now());
    List<BlockReport> blocks = new ArrayList<>();
    for (Tally tally : engine.tallies()) {
      var report = new ProdReport(tally, engine.now());
      Collection<Finding> found = report.findings(engine.isForCdn(tally.spec));
      findings.addAll(found);
      if (tally.stats.hits() + tally.stats.misses() > 0) {
        blocks.add(report.block(found));
      }
    }
    findings.sort(Reports.MOST_SERIOUS_FIRST);
    blocks.sort(
        Comparator.comparingLong(BlockReport::projectedBytes)
            .reversed()
            .thenComparing(BlockReport::place));
    return new Report(false, List.copyOf(findings), List.copyOf(blocks), List.of());
  }

  private BlockReport block(Collection<Finding> findings) {
    long hits = stats.hits();
    Map<String, Long> reasons = Reports.missReasons(stats);
    long misses = reasons.values().stream().mapToLong(Long::longValue).sum();
    return new BlockReport(
        tally.spec.name(),
        tally.spec.place(),
        hits,
        misses,
        (double) hits / (double) (hits + misses),
        (double) hits * (double) Math.max(0, stats.renderNanos() - stats.lookupNanos()) / 1e6,
        Iterables.getLast(growth).keys(),
        List.of(),
        Reports.growth(growth),
        tally.ttlMillis(),
        tally.bytes(),
        Reports.projectedBytes(tally, growth, findings),
        Collections.unmodifiableMap(reasons));
  }

  private Collection<Finding> findings(boolean isForCdn) {
    Map<FindingKind, Finding> found = new EnumMap<>(FindingKind.class);
    tally.warnings().forEach(kind -> add(found, kind, summaryOf(kind), SEE_LOG));
    if (isForCdn) {
      // The counts lack the hits that the CDN serves.
      return found.values();
    }
    Growth.Point lately = Growth.laterHalf(growth);
    if (lately.keys() >= MIN_EVIDENCE && 5 * lately.keys() >= 4 * lately.uses()) {
      add(
          found,
          FindingKind.UNBOUNDED_KEY,
          lately.keys() + " of its last " + lately.uses() + " lookups had a new key.",
          "Unless the cache is still warming up, run in dev mode, which names the part of the key that grows.");
    }
    long ended = ENDED.stream().mapToLong(stats::misses).sum();
    if (ended >= MIN_EVIDENCE
        && 20 * stats.hits() <= ended
        && !found.containsKey(FindingKind.NEVER_REUSED)) {
      add(
          found,
          FindingKind.NEVER_REUSED,
          "It has stored " + ended + " entries again, and had " + stats.hits() + " hits.",
          "See its miss reasons. " + Fixes.NEVER_REUSED);
    }
    return found.values();
  }

  private void add(Map<FindingKind, Finding> found, FindingKind kind, String evidence, String fix) {
    found.put(kind, new Finding(kind.id(), tally.spec.place(), tally.spec.name(), evidence, fix));
  }

  private static String summaryOf(FindingKind kind) {
    return switch (kind) {
      case OPAQUE_VALUE -> "It is not cached, or only for each visitor and URL.";
      case COSTLY_CALL -> "Its hits repeat a call that runs SQL or is slow.";
      case NOT_WORTH_IT -> "It has stepped aside, because it cost more than it saved.";
      case NEVER_REUSED -> "Its pages are stored and not hit.";
      case MOSTLY_BYPASSED -> "Its pages are nearly always bypassed.";
      case KEPT_FROM_CDN -> "Some of its pages are kept from the CDN.";
      default -> "It has given a warning.";
    };
  }
}
