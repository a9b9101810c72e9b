package dev.dollhouse.internal.block;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Records the queries that one thread runs while it loads a value for another library's cache, such
 * as a {@code @Cacheable} method. A later hit in that cache runs no query, so it reports the
 * recorded ones instead, and the block around it still gets their tags.
 *
 * <p>If the load fails or its result is not kept, nothing may ever end the capture. So it gives up
 * after 2,000 reads.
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

  /**
   * Returns an object that identifies the current request or, outside any request, the current
   * thread.
   */
  public static Object owner() {
    return Captures.ofThisThread();
  }

  /**
   * Reports that a value cache's value was used, to the open captures and to any request that this
   * thread may be working for. {@link RequestValues} tells the request's own renders.
   */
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

  /** Adds a read, and tells whether the capture is still open. */
  boolean add(DataReads.Query read) {
    List<DataReads.Query> sofar = reads;
    if (sofar == null || sofar.size() == MAX_READS) {
      giveUp();
      return false;
    }
    return sofar.add(read);
  }

  /** Drops the reads, and stops capturing. Any thread may call it. */
  public void giveUp() {
    reads = null;
  }

  /**
   * Ends the capture, which its own thread must do. Returns the reads, or null if it has given up.
   */
  public @Nullable List<DataReads.Query> end() {
    List<DataReads.Query> sofar = reads;
    giveUp();
    all.close(this);
    return sofar;
  }

  /**
   * Like {@link #end}, but returns the tags of the reads. They include what other threads read
   * meanwhile, since the load may have handed them work.
   */
  public @Nullable KnownTags endWithTags() {
    List<DataReads.Query> sofar = end();
    if (sofar == null) {
      return null;
    }
    sofar.add(engine.otherThreads.since(otherThreadsFrom, WorkerReads.currentOwner()));
    return RequestState.unwatchedOnThisThread(() -> KnownTags.of(sofar));
  }
}
