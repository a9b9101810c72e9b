package dev.dollhouse.internal.cdn;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.base.Ticker;
import com.google.common.primitives.ImmutableIntArray;
import dev.dollhouse.internal.purge.NodeStore;
import dev.dollhouse.internal.purge.Position;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Agrees with the other nodes, through a {@link CdnRecord} in the store, on which node sends the
 * purges to the CDN.
 *
 * <ul>
 *   <li>If the sender has left or is silent, another node takes over, and goes on from the sender's
 *       positions in the purge log.
 *   <li>A node that starts with a different release takes over at once. It drops the positions,
 *       which purges everything. The nodes of any other release are then outdated.
 *   <li>A node with different CDNs than the sender, such as a Varnish on its own machine, sends to
 *       those itself. It keeps its positions in memory.
 * </ul>
 *
 * <p>One thread polls, and any thread may ask.
 */
final class CdnCoordinator {
  private static final String RECORD = "cdn";
  private static final Duration LIFETIME = Duration.ofDays(31);
  private static final int MAX_ATTEMPTS = 10;
  private static final long HEARTBEAT = SECONDS.toNanos(1);
  private static final long SILENCE = SECONDS.toNanos(3);

  /**
   * How much longer a node of another release waits, so that a node of the sender's release takes
   * over first.
   */
  private static final long HEAD_START = SECONDS.toNanos(2);

  /**
   * How long a record is trusted after it was read. That is less than the time before a purge is
   * sent again, so the repeat covers any topic that was added meanwhile.
   */
  private static final long MAX_AGE = MILLISECONDS.toNanos(1500);

  private final String name = UUID.randomUUID().toString();
  private final NodeStore store;
  private final String release;
  private final String cdns;
  private final Ticker ticker;

  /**
   * Every topic that this node has known of, so that it can write them back if the store loses
   * them.
   */
  private final BitSet topics = new BitSet();

  private volatile @Nullable View view;
  private volatile @Nullable Map<String, Position> sent;
  private CdnRecord heard = CdnRecord.NONE;
  private long heardAt;

  private record View(CdnRecord stored, long readAt) {}

  /**
   * Creates a coordinator that has not polled yet.
   *
   * @param release empty if this node has no pages for the CDN
   * @param cdns a digest of the CDNs that this node reaches
   */
  CdnCoordinator(NodeStore store, String release, String cdns, Ticker ticker) {
    this.cdns = cdns;
    this.store = store;
    this.release = release;
    this.ticker = ticker;
    this.heardAt = ticker.read();
  }

  /**
   * Returns each CDN's position in the purge log, for the senders to update, or null if another
   * node is the sender. A new map means that the senders must start again from its positions.
   */
  @Nullable Map<String, Position> sent() {
    return sent;
  }

  /** Returns the record if it has been read lately, and else null. */
  private @Nullable CdnRecord current() {
    View last = view;
    return last != null && ticker.read() - last.readAt <= MAX_AGE ? last.stored : null;
  }

  /**
   * Tells whether the store has these topics, so that the sender will not skip their purges. If
   * not, the next poll adds them.
   */
  boolean hasPublished(ImmutableIntArray wanted) {
    CdnRecord stored = current();
    boolean published = stored != null;
    for (int i = 0; published && i < wanted.length(); i++) {
      published = requireNonNull(stored).topics().get(wanted.get(i));
    }
    if (!published) {
      synchronized (topics) {
        wanted.forEach(topics::set);
      }
    }
    return published;
  }

  /** Adds topics, and returns a copy of all that this node knows. */
  private BitSet addTopics(BitSet more) {
    synchronized (topics) {
      topics.or(more);
      return (BitSet) topics.clone();
    }
  }

  /** Returns a test of whether a page on any node may have carried a topic. */
  IntPredicate carriedTopics() {
    CdnRecord stored = current();
    return stored == null ? topic -> true : stored.topics()::get;
  }

  /** Tells whether another release is the current one. */
  boolean isOutdated() {
    View last = view;
    return last == null || !last.stored.release().equals(release);
  }

  /** Reads the record, and writes it if it has to change. Throws if the store fails. */
  void poll() {
    update(false);
  }

  /** Lets another node take over at once. */
  void leave() {
    update(true);
  }

  private void update(boolean leaves) {
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      long now = ticker.read();
      byte[] bytes = store.getAll(List.of(RECORD)).get(0);
      CdnRecord found = CdnRecord.decode(bytes);
      if (!found.sender().equals(heard.sender()) || found.heartbeat() != heard.heartbeat()) {
        heard = found;
        heardAt = now;
      }
      CdnRecord next = next(found, now - heardAt, leaves);
      if (next.equals(found) || store.replace(RECORD, bytes, next.encode(), LIFETIME)) {
        adopt(found, next, now);
        return;
      }
    }
  }

  private void adopt(CdnRecord found, CdnRecord next, long now) {
    View before = view;
    view = new View(next, now);
    if (next.sender().equals(name)) {
      if (sent == null || !found.sender().equals(name)) {
        sent = new ConcurrentHashMap<>(next.sent());
      }
    } else if (next.cdns().equals(cdns) || next.cdns().isEmpty()) {
      sent = null;
    } else if (sent == null || before == null || !before.stored.release().equals(next.release())) {
      sent = new ConcurrentHashMap<>();
    }
  }

  private CdnRecord next(CdnRecord found, long silence, boolean leaves) {
    BitSet known = addTopics(found.topics());
    boolean sends = found.sender().equals(name);
    if (sends && (leaves || silence >= HEARTBEAT)) {
      Map<String, Position> positions = Map.copyOf(requireNonNullElse(sent, found.sent()));
      return new CdnRecord(
          leaves ? "" : name, found.heartbeat() + 1, release, cdns, known, positions);
    } else if (!sends && !leaves && takesOver(found, silence)) {
      boolean goesOn = found.release().equals(release) && found.cdns().equals(cdns);
      return new CdnRecord(name, 0, release, cdns, known, goesOn ? found.sent() : Map.of());
    }
    return new CdnRecord(
        found.sender(), found.heartbeat(), found.release(), found.cdns(), known, found.sent());
  }

  private boolean takesOver(CdnRecord found, long silence) {
    long patience = found.sender().isEmpty() ? 0 : SILENCE;
    if (found.release().equals(release)) {
      return silence >= patience;
    }
    boolean isNewer = !release.isEmpty() && (view == null || found.release().isEmpty());
    return isNewer || silence >= patience + HEAD_START;
  }
}
