package dev.dollhouse.internal.dev;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.Block;
import dev.dollhouse.internal.block.BlockSpec;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Observer;
import dev.dollhouse.internal.block.ReadNames;
import dev.dollhouse.internal.block.Render;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.finding.FindingKind;
import dev.dollhouse.internal.key.Heap;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.report.BlockReport;
import dev.dollhouse.report.Finding;
import dev.dollhouse.report.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Watches every block in dev mode, in bounded memory, and logs each finding once. Not part of the
 * public API.
 *
 * <p>This object's lock guards all histories and traces. Anything that may call the application,
 * such as finding the user or sampling a key's values, is done before the lock is taken.
 */
public final class DevModeTracker implements Observer.Inspector {
  private static final int MAX_BLOCKS = Heap.fit(2000);
  private static final int MAX_REQUESTS = 30;
  private static final int MANY_ROUND_TRIPS = 10;
  private static final int MAX_EVENT_FINDINGS = 20;

  private final Engine engine;

  private final Cache<RequestState, RequestTrace> traces =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().maximumSize(200).build();
  private final Cache<RequestState, RequestQueries> queries =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().maximumSize(200).build();
  private final Queue<RequestTrace> recent = EvictingQueue.create(MAX_REQUESTS);
  private final Map<Object, BlockHistory> histories = new LinkedHashMap<>(16, 0.75f, true);
  private MemoryQuota.Pool pool = new MemoryQuota.Pool();
  private long requests;
  private final EagerQueries eagerQueries = new EagerQueries();

  public DevModeTracker(Engine engine) {
    this.engine = engine;
    checkStore();
  }

  /** Asks what is wrong with the shared store's settings, and logs it. */
  @CanIgnoreReturnValue
  private Optional<Finding> checkStore() {
    Optional<Finding> found = Reports.ofStore(engine);
    found.ifPresent(finding -> log(finding.evidence(), finding));
    return found;
  }

  /**
   * Returns a request's trace, which it starts if need be. That calls the application's user
   * resolver, so the caller must not hold the lock.
   */
  private RequestTrace traceOf(RequestState state) {
    RequestTrace trace = traces.getIfPresent(state);
    if (trace == null) {
      trace = new RequestTrace(nextRequest(), state);
      traces.put(state, trace);
      synchronized (this) {
        recent.add(trace);
      }
    }
    synchronized (this) {
      trace.countSql(state.loads());
    }
    return trace;
  }

  private synchronized long nextRequest() {
    return ++requests;
  }

  private BlockHistory historyOf(Block block, @Nullable RequestTrace trace) {
    BlockSpec spec = block.spec();
    BlockHistory history = histories.get(idOf(spec));
    if (history == null) {
      if (histories.size() >= MAX_BLOCKS) {
        Iterator<BlockHistory> leastUsed = histories.values().iterator();
        leastUsed.next().quota.releaseAll();
        leastUsed.remove();
      }
      histories.values().forEach(old -> old.superseded |= old.isReplacedBy(spec, trace));
      history = new BlockHistory(block, new MemoryQuota(pool));
      histories.put(idOf(spec), history);
    }
    return history;
  }

  private static Object idOf(BlockSpec spec) {
    return spec.isPage() ? spec.place() : spec;
  }

  /** Returns the trace of this thread's request, if it has met a block. */
  private @Nullable RequestTrace currentTrace() {
    RequestState state = RequestState.current();
    return state == null ? null : traces.getIfPresent(state);
  }

  @Override
  public void hit(Block block, RequestState state, Entry entry) {
    RequestTrace trace = traceOf(state);
    synchronized (this) {
      BlockHistory history = historyOf(block, trace);
      history.countRequest(trace, engine.now());
      history.hits++;
      trace.add(state.depth() + 1, block.spec(), history.hasPrivateModel ? null : entry, null, 0);
    }
  }

  @Override
  public void ranSql(RequestState state, boolean writes) {
    RequestQueries own = queries.getIfPresent(state);
    if (own == null) {
      var started = new RequestQueries();
      queries.put(state, started);
      state.listenToAttributes(started::readOutsideBlocks);
      state.atEnd(() -> end(state, started));
      own = started;
    }
    RenderRecorder render = state.recording();
    if (!state.isInBlock() && (render == null || !render.isInRepeatedCall())) {
      own.add(eagerQueries.callOnStack(), writes);
    }
  }

  private void end(RequestState state, RequestQueries own) {
    queries.invalidate(state);
    RequestTrace trace = state.unwatched(() -> traceOf(state));
    synchronized (this) {
      Map<BlockHistory, Boolean> hits = new LinkedHashMap<>();
      trace.hits.forEach((spec, hit) -> hits.put(histories.get(idOf(spec)), hit));
      hits.remove(null);
      eagerQueries.newFindings(own, hits).forEach(finding -> log(finding.fix(), finding));
    }
  }

  @Override
  public synchronized void lookedUp(Block block, long nanos) {
    historyOf(block, currentTrace()).lookups.add(nanos);
  }

  /**
   * Picks the hits to render again: the first for each of a few new visitors, every third of a
   * block's first 30, and then one in 23.
   */
  @Override
  public boolean rechecks(Block block, RequestState state, Entry entry) {
    if (block.spec().isPage()) {
      return false;
    }
    RequestTrace trace = traceOf(state);
    synchronized (this) {
      BlockHistory history = historyOf(block, trace);
      long earlier = history.checkableHits++;
      return history.addVisitor(trace) || earlier % (earlier < 30 ? 3 : 23) == 2;
    }
  }

  @Override
  public void rendered(Render render) {
    RequestState state = render.state();
    RequestTrace trace = traceOf(state);
    Entry entry = render.entry();
    Entry hit = render.hit();
    String content = OutputText.of(render.segments());
    Map<String, PartSample> parts = new LinkedHashMap<>();
    if (entry != null && hit == null) {
      for (Render.Part part : render.parts().get()) {
        parts.put(part.name(), PartSample.of(part, state, trace, render.block().spec().isPage()));
      }
    }
    ReadNames names = entry == null || hit != null ? null : render.readNames().get();
    synchronized (this) {
      BlockHistory history = historyOf(render.block(), trace);
      if (names != null) {
        history.addNames(names, parts);
      }
      history.countRequest(trace, engine.now());
      history.renders.add(render.nanos());
      String reason = null;
      if (hit != null) {
        history.hits++;
        // A render that cannot be stored may hold this request's own token, so it is not compared.
        if (entry != null) {
          compare(history, OutputText.of(hit.segments()), content);
        }
      } else {
        history.misses++;
        reason =
            entry == null ? "not stored" : store(history, render, entry, parts, content, trace);
      }
      Entry named = history.hasPrivateModel ? null : hit != null ? hit : entry;
      trace.add(render.depth(), history.spec, named, reason, render.nanos());
      // The rules go through every key that is kept, so they run less often as those grow.
      if (history.misses < 100 || history.misses % 50 == 0) {
        FindingRules.findings(history)
            .forEach((subject, finding) -> log(history, subject, finding));
      }
    }
  }

  private String store(
      BlockHistory history,
      Render render,
      Entry entry,
      Map<String, PartSample> parts,
      String content,
      RequestTrace trace) {
    long now = engine.now();
    long key = PartSample.hashOf(entry.key());
    var stored =
        new StoredEntry(
            parts,
            trace.number,
            Hashing.murmur3_128().hashUnencodedChars(content).asLong(),
            entry.lifetime());
    StoredEntry last = history.entries.get(key);
    String changed = MissExplainer.changed(history, stored, last);
    String ended = MissExplainer.ended(render, entry);
    boolean first = history.entries.count() == 0;
    history.addVisitor(trace);
    history.ttlMillis = entry.lifetime().keepUntil() - now;
    history.narrowed = render.narrowed();
    boolean outermost = render.depth() == 1;
    // An edit or a purge does not count toward never-reused. A changed read of an outermost block
    // does, because it may be a counter that changes on every request.
    boolean wasInvalidated = changed != null ? !outermost : ended != null;
    List<PartSample> newParts = history.store(key, stored, trace, outermost, wasInvalidated);
    String cause = changed != null ? changed : ended;
    history.lastReason =
        cause != null
            ? trace.secrets.maskSentence(cause)
            : MissExplainer.absent(last, newParts, first, now);
    return history.lastReason;
  }

  private void compare(BlockHistory history, String hit, String render) {
    if (!hit.equals(render)) {
      addFinding(
          history,
          FindingKind.WRONG_HIT,
          history.finding(
              FindingKind.WRONG_HIT, OutputText.difference(hit, render), Fixes.WRONG_HIT));
    }
  }

  @Override
  public void fetched(Block block, RequestState state) {
    RequestTrace trace = traceOf(state);
    synchronized (this) {
      if (trace.countRoundTrip(state.depth() + 1, block.spec()) == MANY_ROUND_TRIPS) {
        BlockHistory history = historyOf(block, trace);
        addFinding(
            history,
            FindingKind.UNBATCHED,
            history.finding(
                FindingKind.UNBATCHED,
                "One request made "
                    + MANY_ROUND_TRIPS
                    + " or more round trips to the store for this block.",
                Fixes.UNBATCHED));
      }
    }
  }

  @Override
  public synchronized void warn(
      Block block, FindingKind kind, Object subject, String problem, String fix) {
    BlockHistory history = historyOf(block, currentTrace());

    addFinding(history, subject, history.finding(kind, "It " + problem + '.', fix));
  }

  private void addFinding(BlockHistory history, Object subject, Finding finding) {
    if (history.eventFindings.size() < MAX_EVENT_FINDINGS) {
      history.eventFindings.putIfAbsent(subject, finding);
      log(history, subject, finding);
    }
  }

  private void log(BlockHistory history, Object subject, Finding finding) {
    if (history.spec.isPage()) {
      // Several findings about a page rule may come down to one line to add.
      engine.warn(List.of(finding.place(), finding.fix()), finding::toString);
    } else {
      log(List.of(history.spec, subject), finding);
    }
  }

  private void log(Object subject, Finding finding) {
    engine.warn(List.of(finding.place(), finding.id(), subject), finding::toString);
  }

  public Report report() {
    Optional<Finding> ofStore = checkStore();
    // Entries that have expired count in a block's bytes until they are dropped.
    engine.store().near().dropExpired(engine.now());
    synchronized (this) {
      List<BlockHistory> current =
          histories.values().stream().filter(history -> !history.superseded).toList();
      List<BlockReport> blocks = new ArrayList<>();
      List<Finding> findings = new ArrayList<>(ofStore.stream().toList());
      findings.addAll(Reports.ofApplication(engine));
      for (BlockHistory history : current) {
        Map<Object, Finding> found = FindingRules.findings(history);
        found.forEach((subject, finding) -> log(history, subject, finding));
        findings.addAll(found.values());
        blocks.add(history.report(found.values()));
      }
      findings.addAll(eagerQueries.findings());
      findings.sort(Reports.MOST_SERIOUS_FIRST);
      blocks.sort(Comparator.comparingLong(BlockReport::projectedBytes).reversed());
      return new Report(
          true,
          List.copyOf(findings),
          List.copyOf(blocks),
          List.copyOf(Lists.reverse(recent.stream().map(RequestTrace::report).toList())));
    }
  }

  /** Forgets all histories, requests and findings. */
  public synchronized void reset() {
    histories.clear();
    recent.clear();
    eagerQueries.clear();
    pool = new MemoryQuota.Pool();
  }
}
