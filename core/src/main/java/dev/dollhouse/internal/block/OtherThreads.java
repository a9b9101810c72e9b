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
 * What threads without a request have read while one of an engine's requests was in progress.
 *
 * <p>Nothing tells which request a thread of the common pool works for. So a render that skips code
 * on a hit takes the tags of all that was read since its request began. Too many tags cost only
 * hits. Reads that are known to be for another request are left out.
 *
 * <p>The latest reads are kept as they are, and older ones {@linkplain DataReads.Query#widened
 * widened}. A render that reaches back past those too is not stored.
 */
public final class OtherThreads {
  private static final int MAX_EXACT = 2000;
  private static final int MAX_WIDENED = 2000;

  /** Requests count themselves in several places, a cache line apart, so as not to contend. */
  private static final int STRIPES = 8;

  private static final int STRIDE = 16;

  private static final List<WeakReference<OtherThreads>> ALL = new CopyOnWriteArrayList<>();

  private final Engine engine;
  private final AtomicIntegerArray listeners = new AtomicIntegerArray(STRIPES * STRIDE);
  private final Deque<Read> exact = new ArrayDeque<>();

  /** The last sequence number of each, oldest first. */
  private final Map<DataReads.Query, Long> widened = new LinkedHashMap<>();

  private long lostUpTo;
  private volatile long sequence;

  private record Read(long sequence, DataReads.Query query, @Nullable Object owner) {}

  OtherThreads(Engine engine) {
    this.engine = engine;
    ALL.removeIf(each -> each.get() == null);
    ALL.add(new WeakReference<>(this));
  }

  /** Returns those that a request is listening to. */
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

  /** Has reads kept until {@link #stopListening} is given the result, once and on any thread. */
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

  /** Takes what stands for the request that a read is for, if that is known. */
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

  /** Returns what was read after a {@link #sequence}, but for the work of other requests. */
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
