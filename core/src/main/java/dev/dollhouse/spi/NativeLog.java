package dev.dollhouse.spi;

import java.time.Duration;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * One namespace's purge log and scheduled purges, kept in a server's own data structures. Few
 * stores need this: without it, Dollhouse keeps both as ordinary values. Any call may block or
 * throw.
 *
 * <p>A purge is an opaque array of bytes. An implementation must follow these rules:
 *
 * <ul>
 *   <li>Each appended purge gets the next sequence number, starting at 1.
 *   <li>A purge whose bytes are already in the log moves to its new number.
 *   <li>The log has a <em>generation</em>, a random number other than zero.
 *   <li>Whenever the log may have lost a purge, as after a failover, it starts again, empty and
 *       with a new generation. Every node then treats the older entries as misses.
 * </ul>
 */
public interface NativeLog {
  /** How long the log must be kept after its last {@link #exchange}. No entry lives as long. */
  Duration LIFETIME = Duration.ofDays(31);

  /** The most purges that one exchange should return. */
  int PAGE = 5000;

  /**
   * Appends purges, and returns the oldest of those that the caller has not seen.
   *
   * @param generation the generation that the caller knows. If the log has another, the page begins
   *     at the start of the log.
   * @param sequence the last sequence number that the caller has seen. If the log is of the
   *     caller's generation but ends before this number, it has lost purges and must start again.
   * @param adding the purges to append, which may be none
   */
  Page exchange(long generation, long sequence, List<byte[]> adding);

  /** Returns how many purges the log holds. */
  long size();

  /**
   * Shortens the log. Atomically removes the purges up to and including {@code upTo}, and adds the
   * wider purges that cover them. Does nothing if the log is of another generation.
   *
   * @param wider the replacements, by sequence number. Skip any that the log also has after {@code
   *     upTo}.
   */
  void fold(long generation, long upTo, SortedMap<Long, byte[]> wider);

  /**
   * Adds and removes scheduled purges, and returns the resulting schedule, or null if its version
   * is still {@code knownVersion}.
   *
   * @param adding each has the purge's name as its key, and must be kept for at least its {@code
   *     ttl}
   * @param removing the names of the scheduled purges to remove
   */
  @Nullable Schedule revise(
      long knownVersion, List<RemoteStore.Write> adding, List<String> removing);

  /**
   * A part of the log, read at one moment.
   *
   * @param head the last sequence number of the whole log, which may be beyond this page
   * @param purges by sequence number
   */
  record Page(long generation, long head, SortedMap<Long, byte[]> purges) {}

  /**
   * All of the scheduled purges.
   *
   * @param version changes whenever the values do, and is zero if there are none
   */
  record Schedule(long version, List<byte[]> values) {}
}
