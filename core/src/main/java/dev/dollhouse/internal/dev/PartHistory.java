package dev.dollhouse.internal.dev;

import com.google.common.collect.Comparators;
import dev.dollhouse.report.BlockReport;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The values that one part of a block's keys has had. */
final class PartHistory {
  private static final int MAX_EXAMPLES = 3;

  final Distinct values;
  final Set<String> examples = new LinkedHashSet<>();
  Sample latest;

  /** The nature of its values that promises the most of them. */
  Cardinality cardinality = Cardinality.FEW;

  boolean wasPresent;

  /** Whether it has had a value that the block's {@code key} did not hold. */
  boolean wasOutsideKey;

  /** Requests in which it had a new value, for a user and models that the block had seen before. */
  int unexplained;

  /** Those of them that also had a path that the block had seen before. */
  int onKnownPath;

  /** Those of them that had the same query too. */
  int restless;

  /** Whether one request gave it several values, as the items of a loop do. */
  boolean perItem;

  private long lastRequest;
  private long lastCounted;

  /** What the block had stored an entry for before this request. Each implies the one before. */
  record Known(boolean subject, boolean path, boolean url) {}

  PartHistory(Sample first, MemoryQuota quota) {
    this.latest = first;
    this.values = new Distinct(quota);
  }

  /** Tells whether the value is new. */
  boolean add(Sample sample, long request, Known known) {
    perItem |= request == lastRequest && sample.hash() != latest.hash();
    lastRequest = request;
    latest = sample;
    cardinality = Comparators.max(cardinality, sample.cardinality());
    wasPresent |= sample.present();
    wasOutsideKey |= !sample.inKey();
    if (!values.add(sample.hash())) {
      return false;
    }
    if (examples.size() < MAX_EXAMPLES && !sample.example().isEmpty()) {
      examples.add(sample.example());
    }
    if (request != lastCounted && known.subject) {
      lastCounted = request;
      unexplained++;
      onKnownPath += known.path ? 1 : 0;
      restless += known.url ? 1 : 0;
    }
    return true;
  }

  String name() {
    return latest.name();
  }

  BlockReport.Part report() {
    return new BlockReport.Part(name(), values.count(), values.isCapped(), List.copyOf(examples));
  }
}
