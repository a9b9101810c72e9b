package dev.dollhouse.internal.block;

import dev.dollhouse.internal.finding.FindingKind;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The counts and warnings of one block, for the report in any mode. The guest pages of one rule
 * share a tally. It holds nothing that a visitor has sent or been shown. Thread-safe.
 */
public final class Tally {
  public final BlockSpec spec;
  public final BlockStats stats = new BlockStats();
  final Admission admission;

  private final Set<FindingKind> warnings = ConcurrentHashMap.newKeySet();
  private final Growth growth = new Growth();
  private long keys;
  private volatile long ttlMillis;

  Tally(Engine engine, BlockSpec spec) {
    this.spec = spec;
    this.admission = new Admission(engine, spec.place());
  }

  void missed(MissReason reason, long now) {
    stats.countMiss(reason);
    if (reason == MissReason.NEW_KEY || reason == MissReason.NOT_ADMITTED) {
      long lookups = lookups();
      synchronized (this) {
        growth.mark(lookups, ++keys, now);
      }
    }
  }

  void keepsFor(long millis) {
    ttlMillis = millis;
  }

  void warned(FindingKind kind) {
    warnings.add(kind);
  }

  private long lookups() {
    return stats.hits() + stats.misses() - stats.misses(MissReason.STEPPED_ASIDE);
  }

  /** Returns the curve of how many keys the block has had, ending with the present. */
  public synchronized List<Growth.Point> growth(long now) {
    return growth.until(new Growth.Point(lookups(), keys, now));
  }

  /** Returns the kinds of warning that the log has about it. */
  public Set<FindingKind> warnings() {
    return Set.copyOf(warnings);
  }

  /** Returns how long its latest entry is kept. */
  public long ttlMillis() {
    return ttlMillis;
  }

  /** Returns what its entries take in this process. */
  public long bytes() {
    return admission.entries.bytes();
  }
}
