package dev.dollhouse.internal.dev;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.Block;
import dev.dollhouse.internal.block.BlockSpec;
import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.block.Growth;
import dev.dollhouse.internal.block.ReadNames;
import dev.dollhouse.internal.block.Tally;
import dev.dollhouse.internal.finding.FindingKind;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.report.BlockReport;
import dev.dollhouse.report.Finding;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What dev mode has seen of one block. Guarded by the {@link DevModeTracker}'s lock.
 *
 * <p>An entry's <em>subject</em> is the user and the models that it shows. New keys for new
 * subjects are healthy, as when a shop is first browsed. New keys for a known subject are suspect,
 * more so on a known path, and most of all on a known URL. The counters here and in {@link
 * PartHistory} measure those three.
 */
final class BlockHistory {

  private static final int MAX_PARTS = 100;
  private static final int MAX_VISITORS = 4;

  final BlockSpec spec;
  final Map<String, PartHistory> parts = new LinkedHashMap<>();
  final StoredEntries entries;
  final MemoryQuota quota;
  final Timings lookups = new Timings();
  final Timings renders = new Timings();

  /**
   * The findings that need no statistics, such as a wrong hit, each under a key that keeps it from
   * repeating.
   */
  final Map<Object, Finding> eventFindings = new LinkedHashMap<>();

  /** The names in {@link ReadNames}, from all its renders. */
  final Set<String> skippedReads = new TreeSet<>();

  final Set<String> models = new TreeSet<>();
  final Set<String> serviceCalls = new TreeSet<>();

  long requests;
  long hits;
  long misses;

  /** How many hits could have been rendered again as a check. */
  long checkableHits;

  long ttlMillis;
  boolean narrowed;

  /** Whether one of its models may be the visitor. The report then leaves out the models' tags. */
  boolean hasPrivateModel;

  /** Why it last missed, or empty. */
  String lastReason = "";

  /** Whether its template has been reloaded with other source in this place. */
  boolean superseded;

  /** How many requests stored an outermost entry for a known subject and path. */
  int storesOnKnownPath;

  /** How many requests stored an entry for a known subject and URL, or under a known key. */
  int storesOnKnownUrl;

  private final Set<Long> visitors = new HashSet<>();
  private final DistinctCounter subjects;
  private final DistinctCounter paths;
  private final DistinctCounter urls;
  private final Growth growth = new Growth();
  private final Tally tally;

  /** The misses from before the report was last reset. */
  private final Map<String, Long> missesBefore;

  private long lastRequest;
  private long lastStoringRequest;
  private long lastRequestTime;

  /**
   * The hashes that the current request has added to {@link #subjects}, {@link #paths} and {@link
   * #urls}. They do not count as known for the later items of its loops.
   */
  private final Set<Long> added = new HashSet<>();

  BlockHistory(Block block, MemoryQuota quota) {
    this.spec = block.spec();
    this.tally = block.tally();
    this.missesBefore = Reports.missReasons(tally.stats);
    this.quota = quota;
    this.entries = new StoredEntries(quota);
    this.paths = new DistinctCounter(quota);
    this.subjects = new DistinctCounter(quota);
    this.urls = new DistinctCounter(quota);
  }

  void countRequest(RequestTrace trace, long now) {
    superseded = false;
    lastRequestTime = now;
    if (trace.number != lastRequest) {
      lastRequest = trace.number;
      growth.mark(requests++, entries.count(), now);
      added.clear();
    }
  }

  /** Notes the request's user, and tells whether that is a new one. Only the first few count. */
  @CanIgnoreReturnValue
  boolean addVisitor(RequestTrace trace) {
    return visitors.size() < MAX_VISITORS && visitors.add(trace.userHash);
  }

  /**
   * Tells whether a new block is an edit of this one: it has the same name in the same template,
   * and the request has not met both.
   */
  boolean isReplacedBy(BlockSpec other, @Nullable RequestTrace trace) {
    return spec.name().equals(other.name())
        && templateOf(spec).equals(templateOf(other))
        && !spec.isPage()
        && (trace == null || trace.number != lastRequest);
  }

  private static String templateOf(BlockSpec spec) {
    return spec.place().substring(0, spec.place().lastIndexOf(':') + 1);
  }

  /**
   * Records a stored render, and returns the parts that had a new value.
   *
   * @param wasInvalidated whether a purge or an edit ended the key's previous entry
   */
  List<PartSample> store(
      long key, StoredEntry stored, RequestTrace trace, boolean outermost, boolean wasInvalidated) {
    // Each model counts once, so reading more of its properties gives the same subject.
    long subject =
        stored.parts().values().stream()
            .mapToLong(PartSample::models)
            .filter(models -> models != 0)
            .distinct()
            .reduce(trace.userHash, (all, models) -> 31 * all + models);
    var known =
        new PartHistory.Known(
            isKnown(subjects, subject),
            isKnown(paths, 37 * subject + trace.path.hashCode() + 1),
            isKnown(urls, 31 * subject + trace.urlHash) && !trace.path.isEmpty());
    List<PartSample> fresh = new ArrayList<>();
    for (PartSample sample : stored.parts().values()) {
      hasPrivateModel |= sample.isPrivate() && !sample.model().isEmpty();
      if ((parts.size() < MAX_PARTS || parts.containsKey(sample.name()))
          && parts
              .computeIfAbsent(sample.name(), name -> new PartHistory(sample, quota))
              .add(sample, trace.number, known)) {
        fresh.add(sample);
      }
    }
    if (!wasInvalidated && trace.number != lastStoringRequest) {
      lastStoringRequest = trace.number;
      storesOnKnownPath += outermost && known.path() ? 1 : 0;
      storesOnKnownUrl += known.url() || entries.get(key) != null ? 1 : 0;
    }
    entries.put(key, stored);
    return fresh;
  }

  /** Adds the names of one render's reads. A call that gives the user's name cannot go stale. */
  void addNames(ReadNames names, Map<String, PartSample> samples) {
    names.skipped().stream().limit(room(skippedReads)).forEach(skippedReads::add);
    names.models().stream().limit(room(models)).forEach(models::add);
    names.serviceCalls().stream()
        .filter(call -> !(samples.containsKey(call) && requireNonNull(samples.get(call)).isUser()))
        .limit(room(serviceCalls))
        .forEach(serviceCalls::add);
  }

  private static int room(Set<String> names) {
    return MAX_PARTS - names.size();
  }

  /** Tells whether a part comes from {@code partForAll}, and so not from this block's source. */
  boolean isInEveryKey(PartSample part) {
    Input input = part.input();
    return input != null && input.kind() == Input.Kind.PART && !spec.vary().contains(input);
  }

  private boolean isKnown(DistinctCounter seen, long hash) {
    if (seen.add(hash) && added.size() < 10_000) {
      added.add(hash);
    }
    return !added.contains(hash);
  }

  /** Tells whether its keys hold something that was read from a variable. */
  boolean reads(String variable) {
    return parts.values().stream()
        .map(part -> part.latest.input())
        .anyMatch(
            input ->
                input != null && input.kind().isIgnorable() && input.variable().equals(variable));
  }

  /** Tells whether it binds a form to a variable, which Spring then reads from the model itself. */
  boolean binds(String variable) {
    return reads(Frameworks.BINDING_RESULT + variable)
        || parts.values().stream()
            .anyMatch(part -> new Input(Input.Kind.BINDING, variable).equals(part.latest.input()));
  }

  Finding finding(FindingKind kind, String evidence, String fix) {
    return new Finding(kind.id(), spec.place(), spec.name(), evidence, fix);
  }

  /** Takes the block's findings, which tell whether its keys will keep coming. */
  BlockReport report(Collection<Finding> findings) {
    Map<String, Long> reasons = Reports.missReasons(tally.stats);
    reasons.replaceAll((reason, count) -> count - missesBefore.getOrDefault(reason, 0L));
    long allMisses = reasons.values().stream().mapToLong(Long::longValue).sum();
    List<Growth.Point> points =
        growth.until(new Growth.Point(requests, entries.count(), lastRequestTime));
    return new BlockReport(
        spec.name(),
        spec.place(),
        hits,
        allMisses,
        (double) hits / (double) Math.max(1, hits + allMisses),
        (double) (hits * Math.max(0, renders.median() - lookups.median())) / 1e6,
        entries.count(),
        parts.values().stream()
            .filter(BlockHistory::isWorthShowing)
            .map(PartHistory::report)
            .toList(),
        Reports.growth(points),
        ttlMillis,
        tally.bytes(),
        Reports.projectedBytes(tally, points, findings),
        Collections.unmodifiableMap(reasons));
  }

  private static boolean isWorthShowing(PartHistory part) {
    Input input = part.latest.input();
    return part.values.count() > 1
        || (part.wasPresent
            && (input == null || (input.kind() != Input.Kind.VIEW && !input.equals(Input.LOCALE))));
  }
}
