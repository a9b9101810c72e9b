package dev.dollhouse.internal.dev;

import com.google.common.collect.Comparators;
import dev.dollhouse.report.BlockReport;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The values that one part of a block's keys has had. */
final class PartHistory {
  private static final int MAX_EXAMPLES = 3;

  final DistinctCounter values;
  final Set<String> examples = new LinkedHashSet<>();
  PartSample latest;

  /** The highest cardinality that any of its values has suggested. */
  Cardinality cardinality = Cardinality.FEW;

  boolean wasPresent;

  /** Whether it has had a value that the block's {@code key} did not hold. */
  boolean wasOutsideKey;

  /** How many requests gave it a new value for a known subject. See {@link BlockHistory}. */
  int newForKnownSubject;

  /** How many of those requests had a known path too. */
  int newOnKnownPath;

  /** How many of those had a known path and query. */
  int newOnKnownUrl;

  /** Whether one request gave it several values, as the items of a loop do. */
  boolean perItem;

  private long lastRequest;
  private long lastCounted;

  /**
   * Whether an earlier request stored an entry for the same subject, the same subject and path, and
   * the same subject and URL.
   */
  record Known(boolean subject, boolean path, boolean url) {}

  PartHistory(PartSample first, MemoryQuota quota) {
    this.latest = first;
    this.values = new DistinctCounter(quota);
  }

  /** Adds a value, and tells whether it is new. */
  boolean add(PartSample sample, long request, Known known) {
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
      newForKnownSubject++;
      newOnKnownPath += known.path ? 1 : 0;
      newOnKnownUrl += known.url ? 1 : 0;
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
