package dev.dollhouse.internal.purge;

import static dev.dollhouse.internal.key.Log.log;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Detects that a node may have made purges that have not reached the shared log. That happens when
 * the store refuses writes, or when a node is cut off or killed.
 *
 * <p>The store keeps a list of the running nodes, and a heartbeat for each. A heartbeat is a time,
 * and promises that every purge that its node made before that time is in the log. So this node's
 * copy of the log is known to be complete only up to the oldest heartbeat, its own included. Once
 * that heartbeat is a second old, the {@link PurgeLogReplica} lags.
 *
 * <p>Two events purge everything:
 *
 * <ul>
 *   <li>A node is silent for ten seconds. It may have died with unsent purges. The others also take
 *       it off the list.
 *   <li>This node's own last heartbeat has gone from the store, which shows that the store has lost
 *       writes.
 * </ul>
 *
 * <p>Only the polling thread uses this class. Times are milliseconds on this node's clock, which
 * never goes back.
 */
final class Heartbeats {
  private static final String LIST = "list";
  private static final long INTERVAL = 150;
  private static final int MAX_ATTEMPTS = 100;

  /** A gap between heartbeats that is too long to be chance. */
  private static final long PAUSE = 2000;

  private static final long GIVE_UP_AFTER = 10_000;
  private static final long RENEW_LIST_AFTER = Duration.ofHours(1).toMillis();

  /** Longer than any {@code ttl}, so that no entry outlasts the record of a dead node. */
  private static final Duration LIFETIME = Duration.ofDays(31);

  /** A store need not be able to delete, so a record is removed by giving it this lifetime. */
  private static final Duration INSTANT = Duration.ofMillis(1);

  private final String name = UUID.randomUUID().toString();
  private final Map<String, Node> others = new HashMap<>();
  private final NodeStore store;
  private final PurgeLogReplica replica;
  private final long startedAt;

  // What the last read found in the store, and when that read began.
  private byte @Nullable [] storedList;
  private byte @Nullable [] storedBeat;
  private long readAt;

  // The last heartbeat that the store accepted, and the log's generation at the time.
  private long beatAt;
  private long beatGeneration;

  private long listedAt;

  /**
   * Since when this node has been in touch with the store without a pause. Another node's silence
   * counts only from then, so that an outage of the store does not make every node look dead.
   */
  private long watchingSince;

  /**
   * Starts with the replica lagging, until the first poll.
   *
   * @param startedAt the wall clock's time at the replica's tick zero
   */
  Heartbeats(NodeStore store, PurgeLogReplica replica, long startedAt) {
    this.store = store;
    this.replica = replica;
    this.startedAt = startedAt;
    replica.completeUpTo(Stamp.LONG_AGO);
  }

  private long now() {
    return startedAt + NANOSECONDS.toMillis(replica.tick());
  }

  boolean isDue() {
    return now() - Math.min(readAt, beatAt) >= INTERVAL;
  }

  /** Reads the heartbeats, polls the log, and sends a heartbeat. Throws if the store fails. */
  void poll() {
    long begun = now();
    // Heartbeats are read first, so that the poll gets every purge that they promise.
    read();
    replica.poll();
    watchingSince = begun - beatAt > PAUSE ? begun : watchingSince;

    Set<String> running = new TreeSet<>(others.keySet());
    if (running.removeIf(other -> isDead(other, begun))) {
      clear();
    }
    report();

    running.add(name);
    boolean listed = running.equals(namesOf(storedList));
    if ((!listed || begun - listedAt > RENEW_LIST_AFTER) && writeList(running)) {
      listedAt = begun;
    }
    if (timeOf(storedBeat) < beatAt) {
      // This node's last heartbeat seems lost. But the read may have come from a lagging replica of
      // the store, so a compare-and-set decides. If it is lost, so may purges be.
      if (beat(Longs.toByteArray(beatAt), begun)) {
        return;
      } else if (beatGeneration == replica.position().generation()) {
        beatGeneration = 0;
        clear();
      }
    }
    beat(storedBeat, begun);
  }

  private void clear() {
    replica.purge(List.of(Purge.ALL));
    replica.poll();
  }

  /** Writes a heartbeat if the store still has the expected one, and tells whether it did. */
  @CanIgnoreReturnValue
  private boolean beat(byte @Nullable [] expected, long polledAt) {
    long now = now();
    long beat = replica.hasPending() ? polledAt : now;
    boolean sent = store.replace(name, expected, Longs.toByteArray(beat), LIFETIME);
    if (sent) {
      beatAt = beat;
      beatGeneration = replica.position().generation();
      report();
    }
    return sent;
  }

  /** Tells the replica the time up to which it has every node's purges. */
  private void report() {
    long oldest = Math.min(readAt, beatAt);
    for (Node other : others.values()) {
      oldest = Math.min(oldest, other.heardAt);
    }
    replica.completeUpTo(MILLISECONDS.toNanos(oldest - startedAt));
  }

  /** Tells the other nodes that this one has stopped, and that they have all of its purges. */
  void leave() {
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      read();
      Set<String> running = namesOf(storedList);
      if (!running.remove(name) || writeList(running)) {
        var unused = store.replace(name, storedBeat, Longs.toByteArray(0), INSTANT);
        return;
      }
    }
  }

  private void read() {
    long sent = now();
    List<String> names = Lists.newArrayList(LIST, name);
    names.addAll(others.keySet());
    List<byte @Nullable []> found = store.getAll(names);
    storedList = found.get(0);
    storedBeat = found.get(1);
    for (int i = 2; i < names.size(); i++) {
      node(names.get(i)).update(timeOf(found.get(i)), readAt, now());
    }
    Set<String> listed = namesOf(storedList);
    // A list that lacks this node may be a new one after a loss, so it does not show who has left.
    if (listed.remove(name)) {
      others.keySet().retainAll(listed);
    }
    if (others.keySet().containsAll(listed)) {
      readAt = sent;
    } else {
      listed.forEach(other -> others.putIfAbsent(other, new Node(readAt)));
      read();
    }
  }

  private Node node(String other) {
    return requireNonNull(others.get(other));
  }

  private boolean isDead(String other, long now) {
    Node node = node(other);
    long silence = now - Math.max(node.heardAt, watchingSince);
    if (silence > GIVE_UP_AFTER) {
      log.warn(
          "Another node on dollhouse.store has been silent for 10 seconds, and may have made purges"
              + " that it could not send, so the cache is cleared. To avoid this, close the cache"
              + " before a node stops.");
    } else if (silence > PAUSE && !node.reported) {
      log.warn(
          "Another node on dollhouse.store has not sent its heartbeat in time: it is paused, cut off"
              + " or killed. Meanwhile entries last one second.");
    }
    node.reported = silence > PAUSE;
    return silence > GIVE_UP_AFTER;
  }

  private boolean writeList(Set<String> running) {
    byte[] list = String.join(" ", running).getBytes(UTF_8);
    return store.replace(LIST, storedList, list, running.isEmpty() ? INSTANT : LIFETIME);
  }

  private static Set<String> namesOf(byte @Nullable [] list) {
    String text = list == null ? "" : new String(list, UTF_8);
    return new TreeSet<>(Splitter.on(' ').omitEmptyStrings().splitToList(text));
  }

  private static long timeOf(byte @Nullable [] beat) {
    return beat == null || beat.length != Long.BYTES ? 0 : Longs.fromByteArray(beat);
  }

  /** Another node, whose clock may differ from this one's. */
  private static final class Node {
    /** Its last heartbeat, by its own clock. The other times are by this node's clock. */
    long beat;

    /** The earliest time at which that heartbeat can have been made. */
    long heardAt;

    /**
     * That heartbeat reached the store after this time, so the next one will be made after it too.
     */
    long arrivedAfter;

    boolean reported;

    /**
     * Starts to track a node.
     *
     * @param joinedAfter the time of the last read that did not list the node, or zero
     */
    Node(long joinedAfter) {
      this.heardAt = joinedAfter;
    }

    /**
     * Takes the node's latest heartbeat, and estimates when it was made. The time of its arrival
     * would be too late, since a write can be delayed. So the estimate advances by as much as the
     * node's own clock has.
     */
    void update(long next, long lastReadAt, long now) {
      if (next > beat) {
        long madeAt = beat == 0 ? now - Math.abs(now - next) : heardAt + next - beat;
        heardAt = Math.min(now, Longs.max(madeAt, heardAt, arrivedAfter));
        beat = next;
        arrivedAfter = lastReadAt;
      }
    }
  }
}
