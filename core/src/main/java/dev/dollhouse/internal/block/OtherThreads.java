package dev.dollhouse.internal.block;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/**
 * The queries that threads without a request have run while a request was in progress. Thread-safe.
 *
 * <p>A block may wait for a future whose query runs on another thread. Often nothing tells which
 * request that thread works for, as in the common pool. So a render that ran code which a hit skips
 * takes the tags of all such queries since its request began. Extra tags only cause extra purges.
 * Queries that are known to be for another request are left out.
 *
 * <p>The latest queries are kept as they are, and older ones {@linkplain DataReads.Query#widened
 * widened}. A render whose request is older than even those is not stored.
 */
public final class OtherThreads {
  private static final int MAX_EXACT = 2000;
  private static final int MAX_WIDENED = 2000;

  /**
   * The count of requests in progress is split into stripes, a cache line apart, so that threads do
   * not contend for it.
   */
  private static final int STRIPES = 8;

  private static final int STRIDE = 16;

  private static final List<WeakReference<OtherThreads>> ALL = new CopyOnWriteArrayList<>();

  private final Engine engine;
  private final AtomicIntegerArray listeners = new AtomicIntegerArray(STRIPES * STRIDE);
  private final Deque<Read> exact = new ArrayDeque<>();

  /** The older queries, widened, each with its last sequence number. Oldest first. */
  private final Map<DataReads.Query, Long> widened = new LinkedHashMap<>();

  private long lostUpTo;
  private volatile long sequence;

  private record Read(long sequence, DataReads.Query query, @Nullable Object owner) {}

  OtherThreads(Engine engine) {
    this.engine = engine;
    ALL.removeIf(each -> each.get() == null);
    ALL.add(new WeakReference<>(this));
  }

  /** Returns the instances whose engines have a request in progress. */
  static List<OtherThreads> listenedTo() {
    List<OtherThreads> found = List.of();
    for (WeakReference<OtherThreads> reference : ALL) {
      OtherThreads each = reference.get();
      if (each != null && each.hasListeners() && each.engine.isOn()) {
        found = found.isEmpty() ? new ArrayList<>(1) : found;
        found.add(each);
      }
    }
    return found;
  }

  private boolean hasListeners() {
    for (int stripe = 0; stripe < STRIPES; stripe++) {
      if (listeners.get(stripe * STRIDE) > 0) {
        return true;
      }
    }
    return false;
  }

  /** Starts to keep reads. Pass the result to {@link #stopListening}, once and on any thread. */
  public int listen() {
    int place = (Thread.currentThread().hashCode() & (STRIPES - 1)) * STRIDE;
    listeners.incrementAndGet(place);
    return place;
  }

  public void stopListening(int place) {
    listeners.decrementAndGet(place);
  }

  Engine engine() {
    return engine;
  }

  /** Returns the number of the latest read. */
  long sequence() {
    return sequence;
  }

  /**
   * Adds a read.
   *
   * @param owner the {@linkplain RequestState#token token} of the request that it is for, if that
   *     is known
   */
  synchronized void add(DataReads.Query query, @Nullable Object owner) {
    long next = sequence + 1;
    exact.addLast(new Read(next, query, owner));
    sequence = next;
    if (exact.size() > MAX_EXACT) {
      Read oldest = exact.removeFirst();
      DataReads.Query wide = oldest.query.widened();
      widened.remove(wide);
      widened.put(wide, oldest.sequence);
    }
    if (widened.size() > MAX_WIDENED) {
      var oldest = widened.values().iterator();
      lostUpTo = oldest.next();
      oldest.remove();
    }
  }

  /**
   * Returns the tags of the reads after a {@link #sequence}, except those known to be for another
   * request than the owner.
   */
  KnownTags since(long start, @Nullable Object owner) {
    return KnownTags.of(sequence == start ? List.of() : readsSince(start, owner));
  }

  private synchronized List<DataReads.Query> readsSince(long start, @Nullable Object owner) {
    if (start < lostUpTo) {
      return List.of(KnownTags.UNSTORABLE);
    }
    List<DataReads.Query> reads = new ArrayList<>();
    for (var newestFirst = exact.descendingIterator(); newestFirst.hasNext(); ) {
      Read read = newestFirst.next();
      if (read.sequence <= start) {
        return reads;
      } else if (read.owner == null || read.owner == owner) {
        reads.add(read.query);
      }
    }
    widened.forEach(
        (query, last) -> {
          if (last > start) {
            reads.add(query);
          }
        });
    return reads;
  }

  synchronized void close() {
    ALL.removeIf(each -> each.get() == this);
    exact.clear();
    widened.clear();
    lostUpTo = sequence;
  }
}
