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
 * This node's copy of the purge log, which tells without a round trip whether an entry is valid.
 *
 * <p>Three rules keep a purge from being missed:
 *
 * <ul>
 *   <li>The node's position advances only once it has applied every purge up to there.
 *   <li>A purge made on this node blocks all matching entries at once, until the node has read that
 *       purge back from the shared log.
 *   <li>The node <em>lags</em> while it may lack a purge that is over a second old, as when the
 *       store is down. It then trusts only entries whose requests began in the last second.
 * </ul>
 */
public final class PurgeLogReplica {
  private static final long MAX_LAG_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final int MAX_BATCH = 1000;

  /** Counts how often any replica in this process has changed its position. See {@link #mark}. */
  private static final AtomicLong MOVES = new AtomicLong();

  private final SharedPurgeLog sharedLog;
  private final @Nullable Ticker ticker;
  private final long origin;
  private final Object polling = new Object();
  private final AtomicLong ticks = new AtomicLong();

  /**
   * Until the first poll this is a log with a generation of its own, so that no other node trusts
   * the entries made meanwhile.
   */
  private volatile PurgeLog copy = new PurgeLog();

  /**
   * The copy has every purge that was made before this tick. It is the earlier of {@code polledAt},
   * when the last successful poll began, and {@code deliveredAt}, which the heartbeats give.
   */
  private volatile long completeAt = Stamp.LONG_AGO;

  private volatile long polledAt = Stamp.LONG_AGO;
  private long deliveredAt = Long.MAX_VALUE;

  /**
   * This node's purges that it has not read back yet, or null. Keeping them in a {@link PurgeLog}
   * bounds their memory during an outage.
   */
  private volatile @Nullable Pending pending;

  private volatile long lastMove;
  private long issued;
  private volatile long reached;

  /** The generation that accepted this node's latest purge, or zero. */
  private long acceptedIn;

  private record Pending(PurgeLog log, long offset) {}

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

  /** Returns the position up to which this node has applied every purge. */
  public Position position() {
    return copy.head();
  }

  /**
   * Returns the purges after a position. If the position is of another generation, the result is
   * one purge of everything. While this node cannot read the shared log, the result is empty.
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

  /**
   * Notes the present moment, for a request that does not know yet which cache it will use. {@link
   * #positionAt} later turns the result into a position.
   */
  public static long mark() {
    return MOVES.get();
  }

  /**
   * Returns this replica's position at the time of a {@link #mark}. If the replica has moved since,
   * that position is unknown, and the result is {@link Position#NONE}, which is never valid.
   */
  public Position positionAt(long mark) {
    Position now = position();
    return lastMove <= mark ? now : Position.NONE;
  }

  /**
   * Returns this node's time, which never goes back. With a shared store it is in nanoseconds.
   * Otherwise it is a counter that {@link #nextTick} advances.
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

  /**
   * Returns the earliest tick at which a valid entry's request may have begun. That is one second
   * ago while this node lags, and otherwise {@link Stamp#LONG_AGO}.
   */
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
    // Pending purges are checked before the copy. A purge enters the copy before it stops being
    // pending, so in this order it cannot slip past both checks.
    Pending queued = pending;
    if (stamp.began() < horizon
        || (queued != null
            && queued.log.purged(stamp.tags(), Math.max(0, reached - queued.offset)))) {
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
   * Applies purges on this node at once, and queues them for the next {@link #poll} to send.
   *
   * @return a ticket for {@code hasReached}
   */
  @CanIgnoreReturnValue
  public synchronized long purge(Collection<Purge> purges) {
    Pending queued = pending == null ? new Pending(new PurgeLog(1), issued) : pending;
    queued.log.append(purges);
    pending = queued;
    issued += purges.size();
    return issued;
  }

  /** Tells whether the store has accepted the purges, and this node has read them back. */
  boolean hasReached(long ticket) {
    return reached >= ticket;
  }

  boolean hasPending() {
    return pending != null;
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

  /** Takes the tick up to which the heartbeats show that every node's purges are in the log. */
  void completeUpTo(long tick) {
    synchronized (polling) {
      deliveredAt = tick;
      completeAt = Math.min(polledAt, deliveredAt);
    }
  }

  /** Returns the queued purges by ticket. */
  private synchronized SortedMap<Long, Purge> unsent() {
    SortedMap<Long, Purge> unsent = new TreeMap<>();
    Pending queued = pending;
    if (queued != null) {
      queued
          .log
          .after(reached - queued.offset)
          .forEach((at, purge) -> unsent.put(at + queued.offset, purge));
    }
    return unsent;
  }

  private synchronized void reach(long ticket) {
    reached = ticket;
    if (ticket == issued) {
      pending = null;
    }
  }

  private void catchUp(List<Purge> adding) {
    long sent = tick();
    SharedPurgeLog.Slice slice = sharedLog.exchange(copy.head(), adding);
    long generation = slice.head().generation();
    // A repeated purge moves to the end of the log, out of a page that is still to be read. So
    // nothing is applied until all pages are in.
    SortedMap<Long, Purge> purges = new TreeMap<>(slice.purges());
    while (!slice.end().equals(slice.head())) {
      slice = sharedLog.exchange(slice.end(), List.of());
      checkState(
          slice.head().generation() == generation, "the purge log was replaced while it was read");
      purges.putAll(slice.purges());
    }
    if (acceptedIn != 0 && acceptedIn != generation) {
      // The generation has changed since the store accepted this node's last purge. A deposed
      // master may have accepted it after the other nodes had moved to the new master.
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
