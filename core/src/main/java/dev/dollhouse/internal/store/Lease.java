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
 * One node's claim to make an entry, so that the others wait for it.
 *
 * <p>The record lives for three seconds, and its holder renews it while the work runs, so it passes
 * on if the holder dies. The holder ends it after the entry has been written, by marking it done. A
 * node that missed the entry just before then finds the mark, and looks again. A lease only saves
 * work: whenever the store is in doubt, the caller goes on without one.
 */
public final class Lease {

  /** Work that is quicker than this is not worth a lease's round trips. */
  private static final long WORTH_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private static final Duration LIFETIME = Duration.ofSeconds(3);
  private static final long RENEW_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long MIN_PAUSE_MILLIS = 5;
  private static final long MAX_PAUSE_MILLIS = 100;

  /** A pause is this part of the wait so far, so a waiter is never much later than the holder. */
  private static final int PAUSES_PER_WAIT = 8;

  /** Two, since the first entry of a block that is seldom reused is not admitted. */
  private static final int MAX_WAITS = 2;

  private static final String DONE = "done ";

  private final Records records;
  private final String key;
  private final String name = Long.toHexString(Position.newGeneration());
  private final BooleanSupplier isOverdue;

  /** The mark of the last holder, if the caller has looked for the entry since finding it. */
  private byte @Nullable [] lastMark;

  private int waits;
  private volatile boolean held;
  private volatile long renewAt;

  /** What the caller of {@link #acquire} is to do. */
  public enum Next {
    /** Make the entry, with or without the lease, and then {@link #release} it. */
    WORK,
    /** Look for the entry, and ask again if it is not there. */
    LOOK_AGAIN,
    /** Do without, since another node is making the entry and the caller does not wait. */
    DO_WITHOUT
  }

  /** Takes what tells when the work has run so long that another node should try it too. */
  public Lease(Records records, Store.Address address, BooleanSupplier isOverdue) {
    this.records = records;
    this.key =
        records.keyOf(Records.LEASES, address.key().toString(), address.version().toString());
    this.isOverdue = isOverdue;
  }

  /** Takes how long some work usually takes, or zero if that is not known yet. */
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
      // The holders' entries were of no use, so the nodes that waited must not go on taking turns.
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
      // The wait is for the other node, so it does not count against the time for the store.
      found = records.call(new Budget(), this::readOrTake);
    }
    // A call that has timed out may still take the lease.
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

  /** Returns what the record holds afterwards, which is empty if it has just expired. */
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

  /** Lets the other nodes go on, once what this one has queued is in the store. */
  public void release() {
    if (held) {
      held = false;
      byte[] mark = (DONE + name).getBytes(UTF_8);
      records.callAfterWrites(store -> store.replace(key, mine(), mark, LIFETIME));
    }
  }
}
