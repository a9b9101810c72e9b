package dev.dollhouse.internal.block;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one thread reads while it loads a value for another library's cache. A hit in that cache
 * runs no query, so it reports these instead.
 *
 * <p>A load that fails or is not kept may never be ended, so a capture gives up at a limit.
 */
public final class Capture {
  private static final int MAX_READS = 2000;

  private final Engine engine;
  private final Captures all;
  private final boolean exact;
  private final long otherThreadsFrom;
  private volatile @Nullable List<DataReads.Query> reads = new ArrayList<>();

  /**
   * Starts to capture on this thread.
   *
   * @param exact whether exact tags are worth their cost, even if nothing is being rendered
   */
  public Capture(Engine engine, boolean exact) {
    this.engine = engine;
    this.all = Captures.ofThisThread();
    this.exact = exact;
    this.otherThreadsFrom = engine.otherThreads.sequence();
    all.open(this);
  }

  /** Returns what stands for the current request or, outside any, for the current thread. */
  public static Object owner() {
    return Captures.ofThisThread();
  }

  /** Reports a use of one of Dollhouse's values to all but the request's own renders. */
  public static void usedValue(@Nullable RequestState state, RequestValues.Use use) {
    Captures open = state == null ? null : state.captures;
    DataReads worker = state == null ? WorkerReads.current() : null;
    if (worker != null) {
      worker.add(use.asRead());
    } else if (open != null && !open.isEmpty()) {
      open.add(use.asRead());
    }
    if (state != null && state.web() == null) {
      state.loads().addEntry(use.asRead());
    }
  }

  Engine engine() {
    return engine;
  }

  boolean isExact() {
    return exact;
  }

  /** Tells whether it is still open. */
  boolean add(DataReads.Query read) {
    List<DataReads.Query> sofar = reads;
    if (sofar == null || sofar.size() == MAX_READS) {
      giveUp();
      return false;
    }
    return sofar.add(read);
  }

  /** Any thread may call it. */
  public void giveUp() {
    reads = null;
  }

  /** Ends it on its own thread. Returns what that read, or null if it has given up. */
  public @Nullable List<DataReads.Query> end() {
    List<DataReads.Query> sofar = reads;
    giveUp();
    all.close(this);
    return sofar;
  }

  /** Like {@link #end}, but works out the tags, with those of the work that it handed on. */
  public @Nullable KnownTags endWithTags() {
    List<DataReads.Query> sofar = end();
    if (sofar == null) {
      return null;
    }
    sofar.add(engine.otherThreads.since(otherThreadsFrom, WorkerReads.currentOwner()));
    return RequestState.unwatchedOnThisThread(() -> KnownTags.of(sofar));
  }
}
