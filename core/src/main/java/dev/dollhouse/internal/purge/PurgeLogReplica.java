package dev.dollhouse.internal.purge;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Ticker;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * This node's view of the purge log, which answers without a round trip.
 *
 * <p>Three rules keep a purge from being missed. The node's position moves only when it has applied
 * everything up to there. Its own purges block every matching entry until it has read them back.
 * And while it may lack a purge that was made over a second ago, it trusts only entries that were
 * begun in the last second.
 */
public final class PurgeLogReplica {
  private static final long MAX_LAG_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final int MAX_BATCH = 1000;

  /** Counts the moves of every replica in this process. */
  private static final AtomicLong MOVES = new AtomicLong();

  private final SharedPurgeLog sharedLog;
  private final @Nullable Ticker ticker;
  private final long origin;
  private final Object polling = new Object();
  private final AtomicLong ticks = new AtomicLong();

  /** Until the first poll, a log of this node's own, so that no other node trusts its entries. */
  private volatile PurgeLog copy = new PurgeLog();

  /** The copy has every purge that was made before this tick: the lower of the next two. */
  private volatile long completeAt = Stamp.LONG_AGO;

  private volatile long polledAt = Stamp.LONG_AGO;
  private long deliveredAt = Long.MAX_VALUE;

  /** This node's purges that it has not read back yet. As a log, it is bounded by folding. */
  private volatile @Nullable Own own;

  private volatile long lastMove;
  private long issued;
  private volatile long reached;

  /** The generation that accepted this node's latest purge, or zero. */
  private long acceptedIn;

  private record Own(PurgeLog log, long offset) {}

  /**
   * Follows a log.
   *
   * @param ticker null if the log is in this process and no other node writes to it
   */
  public PurgeLogReplica(SharedPurgeLog sharedLog, @Nullable Ticker ticker) {
    this.sharedLog = sharedLog;
    this.ticker = ticker;
    this.origin = ticker == null ? 0 : ticker.read();
  }

  /** Returns the highest position up to which this node has applied everything. */
  public Position position() {
    return copy.head();
  }

  /**
   * Returns the purges after a position. For one in another log that is a purge of everything, and
   * while this node cannot read the log it is nothing.
   */
  public SharedPurgeLog.Slice purgesAfter(Position known) {
    boolean polling = isPolling();
    PurgeLog log = copy;
    Position head = log.head();
    if (!polling || head.equals(known)) {
      return new SharedPurgeLog.Slice(known, ImmutableSortedMap.of());
    }
    return head.generation() == known.generation()
        ? log.exchange(known, List.of())
        : new SharedPurgeLog.Slice(head, ImmutableSortedMap.of(head.sequence(), Purge.ALL));
  }

  /** Returns how long a purge in the log can take to reach every node that does not lag. */
  public long spreadNanos() {
    return ticker == null ? 0 : MAX_LAG_NANOS;
  }

  /** Notes the present, for a request that does not know yet which caches it will use. */
  public static long mark() {
    return MOVES.get();
  }

  /** Returns the position at a {@link #mark}, or one that is never valid if it has moved since. */
  public Position positionAt(long mark) {
    Position now = position();
    return lastMove <= mark ? now : Position.NONE;
  }

  /**
   * Returns this node's time, which only ever goes forward. It is in nanoseconds with a shared
   * store, and else a count that {@link #nextTick} moves on.
   */
  public long tick() {
    return ticker == null ? ticks.get() : ticker.read() - origin;
  }

  /** Returns a tick that is later than all before it, for a log in this process. */
  long nextTick() {
    return ticks.incrementAndGet();
  }

  /** Tells whether the log holds a purge of exactly this tag. */
  boolean has(String tag) {
    return copy.has(tag);
  }

  /** Returns the earliest start that an entry may have now: any, unless this node lags. */
  public long horizon() {
    long complete = completeAt;
    long limit = tick() - MAX_LAG_NANOS;
    return ticker == null || complete >= limit ? Stamp.LONG_AGO : limit;
  }

  /** Returns for how long this node may have missed purges. */
  public long lagNanos() {
    long complete = Math.max(0, completeAt);
    return ticker == null ? 0 : tick() - complete;
  }

  /**
   * Tells whether this node has read the log in the last second, even if it lags for another
   * reason.
   */
  public boolean isPolling() {
    return polledAt >= tick() - MAX_LAG_NANOS;
  }

  public boolean lags() {
    return horizon() != Stamp.LONG_AGO;
  }

  /** Tells whether an entry is still valid. */
  public boolean holds(Stamp stamp) {
    return holds(stamp, horizon());
  }

  /** Tells whether an entry is valid at a {@link #horizon}. Usually a few comparisons. */
  public boolean holds(Stamp stamp, long horizon) {
    // Before the copy, which has a purge by the time that it leaves here.
    Own mine = own;
    if (stamp.began() < horizon
        || (mine != null && mine.log.purged(stamp.tags(), Math.max(0, reached - mine.offset)))) {
      return false;
    }
    PurgeLog log = copy;
    Position head = log.head();
    long cleanUpTo = stamp.cleanUpTo;
    if (stamp.position().generation() != head.generation()) {
      return false;
    } else if (cleanUpTo >= head.sequence()) {
      return true;
    } else if (log.purged(stamp.tags(), cleanUpTo)) {
      return false;
    }
    stamp.cleanUpTo = head.sequence();
    return true;
  }

  /** Says why an entry is not valid, or returns null if it is. */
  public @Nullable String objection(Stamp stamp) {
    if (holds(stamp)) {
      return null;
    } else if (stamp.position().generation() != position().generation()) {
      return "the purge log was replaced";
    }
    Purge purge = copy.match(stamp.tags(), stamp.position().sequence());
    return purge == null
        ? "the store has not answered yet"
        : switch (purge.kind()) {
          case TAG -> "purged by tag " + purge.text();
          case PATTERN -> "purged by pattern " + purge.text();
          case TYPE -> "purged by type " + purge.text() + '*';
          case ALL -> "purged by clear()";
        };
  }

  /**
   * Makes purges hold on this node, and queues them for the next {@link #poll}.
   *
   * @return a ticket for {@code hasReached}
   */
  @CanIgnoreReturnValue
  public synchronized long purge(Collection<Purge> purges) {
    Own mine = own == null ? new Own(new PurgeLog(1), issued) : own;
    mine.log.append(purges);
    own = mine;
    issued += purges.size();
    return issued;
  }

  /** Tells whether the store has accepted the purges, and this node has read them back. */
  boolean hasReached(long ticket) {
    return reached >= ticket;
  }

  boolean hasPending() {
    return own != null;
  }

  /** Sends this node's purges and applies everyone's. Throws if the store fails. */
  public void poll() {
    synchronized (polling) {
      SortedMap<Long, Purge> unsent = unsent();
      if (unsent.isEmpty()) {
        catchUp(List.of());
      }
      for (var batch : Iterables.partition(unsent.entrySet(), MAX_BATCH)) {
        catchUp(Lists.transform(batch, Map.Entry::getValue));
        reach(Iterables.getLast(batch).getKey());
      }
    }
  }

  /** Notes that nodes may have made purges after a tick that the last poll did not find. */
  void completeUpTo(long tick) {
    synchronized (polling) {
      deliveredAt = tick;
      completeAt = Math.min(polledAt, deliveredAt);
    }
  }

  /** Returns the queued purges by ticket. */
  private synchronized SortedMap<Long, Purge> unsent() {
    SortedMap<Long, Purge> unsent = new TreeMap<>();
    Own mine = own;
    if (mine != null) {
      mine.log
          .after(reached - mine.offset)
          .forEach((at, purge) -> unsent.put(at + mine.offset, purge));
    }
    return unsent;
  }

  private synchronized void reach(long ticket) {
    reached = ticket;
    if (ticket == issued) {
      own = null;
    }
  }

  private void catchUp(List<Purge> adding) {
    long sent = tick();
    SharedPurgeLog.Slice slice = sharedLog.exchange(copy.head(), adding);
    long generation = slice.head().generation();
    // A purge that is repeated moves on, so the pages say nothing until all of them are in.
    SortedMap<Long, Purge> purges = new TreeMap<>(slice.purges());
    while (!slice.end().equals(slice.head())) {
      slice = sharedLog.exchange(slice.end(), List.of());
      checkState(
          slice.head().generation() == generation, "the purge log was replaced while it was read");
      purges.putAll(slice.purges());
    }
    if (acceptedIn != 0 && acceptedIn != generation) {
      // A deposed master may have taken this node's purges after others had moved to the new one.
      purge(List.of(Purge.ALL));
      acceptedIn = 0;
    }
    acceptedIn = adding.isEmpty() ? acceptedIn : generation;
    boolean moves = !slice.head().equals(copy.head());
    lastMove = moves ? Long.MAX_VALUE : lastMove;
    PurgeLog log = generation == copy.head().generation() ? copy : new PurgeLog(generation);
    log.apply(new SharedPurgeLog.Slice(slice.head(), purges));
    copy = log;
    lastMove = moves ? MOVES.incrementAndGet() : lastMove;
    polledAt = sent;
    completeAt = Math.min(polledAt, deliveredAt);
  }
}
