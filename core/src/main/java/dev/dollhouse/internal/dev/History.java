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

/** What one block has done. Guarded by the {@link DevModeTracker}'s lock. */
final class History {

  private static final int MAX_PARTS = 100;
  private static final int MAX_VISITORS = 4;

  final BlockSpec spec;
  final Map<String, PartHistory> parts = new LinkedHashMap<>();
  final Keys keys;
  final MemoryQuota quota;
  final Timings lookups = new Timings();
  final Timings renders = new Timings();

  /** The findings that one event proves, by subject. */
  final Map<Object, Finding> proven = new LinkedHashMap<>();

  /** The names in {@link ReadNames}, from all its renders. */
  final Set<String> skippedReads = new TreeSet<>();

  final Set<String> models = new TreeSet<>();
  final Set<String> serviceCalls = new TreeSet<>();

  long requests;
  long hits;
  long misses;

  /** The hits that could have been checked, counted before any of them is served. */
  long offered;

  long ttlMillis;
  boolean narrowed;

  /** Whether one of its models may be the visitor, whose tag the report then leaves out. */
  boolean hasPrivateModel;

  /** Why it last missed, or empty. */
  String lastReason = "";

  /** Whether its template has been reloaded with other source in this place. */
  boolean superseded;

  /** Requests that stored an outermost entry for a path, user and models seen before. */
  int storing;

  /** Requests that stored one for a URL, user and models that the block had stored one for. */
  int storingAgain;

  private final Set<Long> visitors = new HashSet<>();
  private final Distinct subjects;
  private final Distinct paths;
  private final Distinct visits;
  private final Growth growth = new Growth();
  private final Tally tally;

  /** The misses from before the report was last reset. */
  private final Map<String, Long> missesBefore;

  private long lastRequest;
  private long lastStoring;
  private long lastMet;

  /**
   * What this request has added to the three sets, which its later items must not take as seen
   * before.
   */
  private final Set<Long> added = new HashSet<>();

  History(Block block, MemoryQuota quota) {
    this.spec = block.spec();
    this.tally = block.tally();
    this.missesBefore = Reports.missReasons(tally.stats);
    this.quota = quota;
    this.keys = new Keys(quota);
    this.paths = new Distinct(quota);
    this.subjects = new Distinct(quota);
    this.visits = new Distinct(quota);
  }

  void meet(RequestTrace trace, long now) {
    superseded = false;
    lastMet = now;
    if (trace.number != lastRequest) {
      lastRequest = trace.number;
      growth.mark(requests++, keys.count(), now);
      added.clear();
    }
  }

  /** Tells whether this is one of the first few visitors, and new to the block. */
  @CanIgnoreReturnValue
  boolean greets(RequestTrace trace) {
    return visitors.size() < MAX_VISITORS && visitors.add(trace.user);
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
   * @param excused whether a purge or an edit ended the entry before it
   */
  List<Sample> store(
      long key, Keys.Stored stored, RequestTrace trace, boolean outermost, boolean excused) {
    // A set, so that reading more or less of the same models gives the same subject.
    long subject =
        stored.parts().values().stream()
            .mapToLong(Sample::models)
            .filter(models -> models != 0)
            .distinct()
            .reduce(trace.user, (all, models) -> 31 * all + models);
    var known =
        new PartHistory.Known(
            isKnown(subjects, subject),
            isKnown(paths, 37 * subject + trace.url.hashCode() + 1),
            isKnown(visits, 31 * subject + trace.address) && !trace.url.isEmpty());
    List<Sample> fresh = new ArrayList<>();
    for (Sample sample : stored.parts().values()) {
      hasPrivateModel |= sample.isPrivate() && !sample.model().isEmpty();
      if ((parts.size() < MAX_PARTS || parts.containsKey(sample.name()))
          && parts
              .computeIfAbsent(sample.name(), name -> new PartHistory(sample, quota))
              .add(sample, trace.number, known)) {
        fresh.add(sample);
      }
    }
    if (!excused && trace.number != lastStoring) {
      lastStoring = trace.number;
      storing += outermost && known.path() ? 1 : 0;
      storingAgain += known.url() || keys.get(key) != null ? 1 : 0;
    }
    keys.put(key, stored);
    return fresh;
  }

  /** Adds the names of one render's reads. A call that gives the user's name cannot go stale. */
  void addNames(ReadNames names, Map<String, Sample> samples) {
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
  boolean isInEveryKey(Sample part) {
    Input input = part.input();
    return input != null && input.kind() == Input.Kind.PART && !spec.vary().contains(input);
  }

  private boolean isKnown(Distinct seen, long hash) {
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
    List<Growth.Point> points = growth.until(new Growth.Point(requests, keys.count(), lastMet));
    return new BlockReport(
        spec.name(),
        spec.place(),
        hits,
        allMisses,
        (double) hits / (double) Math.max(1, hits + allMisses),
        (double) (hits * Math.max(0, renders.median() - lookups.median())) / 1e6,
        keys.count(),
        parts.values().stream().filter(History::isWorthShowing).map(PartHistory::report).toList(),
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
