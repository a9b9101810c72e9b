package dev.dollhouse.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import dev.dollhouse.internal.purge.Position;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One node's claim to make an entry, so that the other nodes wait for it instead of doing the same
 * work.
 *
 * <p>The lease is a record in the shared store that holds its owner's name. It lives for three
 * seconds, and the owner renews it while working, so another node takes over if the owner dies.
 *
 * <p>Once the entry is written, the owner marks the record as done instead of deleting it. A node
 * that missed the entry just before then finds the mark, and looks for the entry again.
 *
 * <p>A lease only saves work. Whenever the store fails or is slow, the caller goes on without one.
 */
public final class Lease {

  /** Work that is quicker than this is not worth a lease's round trips. */
  private static final long WORTH_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private static final Duration LIFETIME = Duration.ofSeconds(3);
  private static final long RENEW_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long MIN_PAUSE_MILLIS = 5;
  private static final long MAX_PAUSE_MILLIS = 100;

  /** Each pause is an eighth of the wait so far, so a waiter finishes soon after the owner. */
  private static final int PAUSES_PER_WAIT = 8;

  /**
   * How many owners a caller waits for. One is too few, since the first entry of a block that is
   * seldom reused is not stored.
   */
  private static final int MAX_WAITS = 2;

  private static final String DONE = "done ";

  private final Records records;
  private final String key;
  private final String name = Long.toHexString(Position.newGeneration());
  private final BooleanSupplier isOverdue;

  /**
   * The last "done" mark that was found. The caller has looked for the entry since, so it may
   * replace this mark.
   */
  private byte @Nullable [] lastMark;

  private int waits;
  private volatile boolean held;
  private volatile long renewAt;

  /** What the caller of {@link #acquire} should do next. */
  public enum Next {
    /** Make the entry, with or without the lease, and then {@link #release} it. */
    WORK,
    /** Look for the entry, and ask again if it is not there. */
    LOOK_AGAIN,
    /**
     * Serve the older result, since another node is making the entry and the caller does not wait.
     */
    DO_WITHOUT
  }

  /**
   * Creates a lease that is not acquired yet.
   *
   * @param isOverdue tells when the work has run so long that renewal should stop, so that another
   *     node can try
   */
  public Lease(Records records, Store.Address address, BooleanSupplier isOverdue) {
    this.records = records;
    this.key =
        records.keyOf(Records.LEASES, address.key().toString(), address.version().toString());
    this.isOverdue = isOverdue;
  }

  /**
   * Tells whether work is slow enough to need a lease.
   *
   * @param nanos how long the work usually takes, or zero if that is not known yet
   */
  public static boolean isWorthIt(long nanos) {
    return nanos == 0 || nanos >= WORTH_NANOS;
  }

  /**
   * Takes the lease, or waits while another node holds it.
   *
   * @param patience how long to wait at most; zero for a caller that has something older to serve
   */
  public Next acquire(Budget budget, Duration patience) {
    if (waits == MAX_WAITS) {
      // The earlier owners left no usable entry. Waiting again would make the nodes render one
      // after another.
      return Next.WORK;
    }
    long start = System.nanoTime();
    byte[] found = records.call(budget, this::takeOrRead);
    for (boolean paused = false; found != null && !isMine(found); paused = true) {
      long waited = System.nanoTime() - start;
      if (new String(found, UTF_8).startsWith(DONE)) {
        lastMark = found;
        waits += paused ? 1 : 0;
        return Next.LOOK_AGAIN;
      } else if (patience.isZero()) {
        return Next.DO_WITHOUT;
      } else if (waited >= patience.toNanos() || !pause(waited)) {
        break;
      }
      // Time spent waiting for another node does not count against the request's budget.
      found = records.call(new Budget(), this::readOrTake);
    }
    // A call that timed out may still have taken the lease, so it must be released too.
    held = found == null || isMine(found);
    if (found != null && held) {
      renewAt = System.nanoTime() + RENEW_NANOS;
      records.repeat(this::renew);
    }
    return Next.WORK;
  }

  private static boolean pause(long waitedNanos) {
    long millis = TimeUnit.NANOSECONDS.toMillis(waitedNanos) / PAUSES_PER_WAIT;
    try {
      Thread.sleep(Longs.constrainToRange(millis, MIN_PAUSE_MILLIS, MAX_PAUSE_MILLIS));
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /**
   * Tries to take the lease, and returns the record's value afterwards. That is empty if another
   * node took the lease between two calls.
   */
  private byte[] takeOrRead(Backend store) {
    return store.replace(key, lastMark, mine(), LIFETIME) ? mine() : readOrTake(store);
  }

  private byte[] readOrTake(Backend store) {
    byte[] found = store.getAll(List.of(key)).get(0);
    return found != null
        ? found
        : store.replace(key, null, mine(), LIFETIME) ? mine() : new byte[0];
  }

  private byte[] mine() {
    return name.getBytes(UTF_8);
  }

  private boolean isMine(byte[] value) {
    return Arrays.equals(value, mine());
  }

  private boolean renew() {
    boolean alive = held && !isOverdue.getAsBoolean();
    if (alive && System.nanoTime() - renewAt >= 0) {
      renewAt = System.nanoTime() + RENEW_NANOS;
      records.callSoon(store -> store.replace(key, mine(), mine(), LIFETIME));
    }
    return alive;
  }

  /** Marks the lease as done, after the entries that this node has queued are written. */
  public void release() {
    if (held) {
      held = false;
      byte[] mark = (DONE + name).getBytes(UTF_8);
      records.callAfterWrites(store -> store.replace(key, mine(), mark, LIFETIME));
    }
  }
}
