package dev.dollhouse.internal.cdn;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Ticker;
import com.google.common.collect.Iterables;
import com.google.common.primitives.ImmutableIntArray;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.dollhouse.internal.key.Heap;
import dev.dollhouse.internal.purge.PurgeLogReplica;
import dev.dollhouse.internal.purge.PurgePoller;
import dev.dollhouse.internal.purge.RepeatingThread;
import dev.dollhouse.internal.purge.Sharing;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.internal.store.Budget;
import dev.dollhouse.spi.Cdn;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One node's client for its CDN. It gives pages their tags, and owns the threads that send purges.
 * Each CDN has a thread of its own, so one that hangs holds up no other.
 */
public final class CdnClient implements AutoCloseable {
  /** Leaves room for other headers in the 4 KB that a proxy such as nginx allows by default. */
  private static final int MAX_HEADER_BYTES = 3000;

  private static final Duration POLL_INTERVAL = Duration.ofMillis(250);
  private static final Duration STEP_INTERVAL = Duration.ofMillis(50);
  private static final Duration START_UP_WAIT = Duration.ofSeconds(1);
  private static final Duration LAST_WAIT = Duration.ofSeconds(2);

  private final Cdn cdn;
  private final boolean isAlone;
  private final CdnTags tags;
  private final CdnCoordinator coordinator;
  private final PurgePoller poller;
  private final List<CdnSender> senders = new ArrayList<>();
  private final List<Thread> threads = new ArrayList<>();
  private final Cache<Stamp, Header> headers =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .weakKeys()
          .maximumWeight(Heap.fit(4 << 20))
          .weigher((Stamp page, Header header) -> 200 + 2 * header.value.length())
          .build();
  private volatile boolean hasShared;
  private volatile boolean closed;

  private record Header(String value, ImmutableIntArray topics) {}

  /**
   * Starts the threads.
   *
   * @param release identifies all that shapes this node's pages, and is empty if it has no pages
   *     for the CDN
   * @param sharing null if there is no shared store
   * @param fireDue makes the scheduled purges that are due. Requests normally do that, but behind a
   *     CDN none may arrive.
   */
  public CdnClient(
      CdnSettings settings,
      String namespace,
      String release,
      PurgeLogReplica replica,
      @Nullable Sharing sharing,
      Runnable fireDue) {
    this.cdn = settings.cdns().values().iterator().next();
    this.tags = new CdnTags(namespace);
    this.isAlone = sharing == null;
    this.coordinator =
        new CdnCoordinator(
            sharing == null ? new LocalNodeStore() : sharing.nodeStore(),
            release,
            settings.digest(),
            Ticker.systemTicker());
    this.poller =
        new PurgePoller(
            "dollhouse-cdn",
            () -> {
              coordinator.poll();
              fireDue.run();
            },
            coordinator::leave,
            POLL_INTERVAL);
    poller.start();
    var unused = poller.pollOnce(START_UP_WAIT);
    var context = new CdnSender.Context(replica, coordinator, tags, Ticker.systemTicker());
    settings
        .cdns()
        .forEach((name, each) -> start(new CdnSender(name, each, settings.secrets(), context)));
  }

  private void start(CdnSender sender) {
    var thread =
        new RepeatingThread(
            "dollhouse-cdn-sender",
            () -> {
              if (closed) {
                if (isAlone && hasShared) {
                  sender.purgeAllOnce();
                }
                return false;
              }
              sender.step();
              // Clear the interrupt flag, which a call to the CDN may have left set. It would end
              // every pause at once.
              var unused = Thread.interrupted();
              LockSupport.parkNanos(STEP_INTERVAL.toNanos());
              return true;
            });
    senders.add(sender);
    threads.add(thread);
    thread.start();
  }

  /** Returns one of the CDNs, for the names of the headers, which are the same for all. */
  public Cdn cdn() {
    return cdn;
  }

  /**
   * Returns the value for a page's tag header, or null if the page's purges might not reach the
   * CDN. The first page with a new {@linkplain CdnTags topic} waits until the store has that topic.
   *
   * @param more tags that the page has in this request only
   * @param room how many bytes the header may take, which must be enough for two tags
   */
  public @Nullable String headerFor(Stamp page, List<String> more, int room, Budget budget) {
    Header header = more.isEmpty() ? headers.getIfPresent(page) : null;
    if (header == null || header.value.length() > room) {
      header = headerOf(Iterables.concat(page.tags(), more), Math.min(room, MAX_HEADER_BYTES));
      if (more.isEmpty()) {
        headers.put(page, header);
      }
    }
    ImmutableIntArray topics = header.topics;
    boolean published =
        coordinator.hasPublished(topics)
            || poller.deliver(() -> coordinator.hasPublished(topics), budget.next());
    if (!hasShared) {
      hasShared = true;
    }
    return published && !closed ? header.value : null;
  }

  private Header headerOf(Iterable<String> ofPage, int bytes) {
    String separator = cdn.tagSeparator();
    PageTags carried = tags.ofPage(ofPage, bytes / (CdnTags.LENGTH + separator.length()));
    return new Header(String.join(separator, carried.tags()), carried.topics());
  }

  /**
   * Tells whether a node of another release has started. The CDN should then keep this node's pages
   * only briefly, since the purge for the new release may have been sent already.
   */
  public boolean isOutdated() {
    return coordinator.isOutdated();
  }

  /**
   * Returns how long the oldest unsent purge has been due. It is zero unless this node is the
   * sender.
   */
  public long lagNanos() {
    return senders.stream().mapToLong(CdnSender::lagNanos).max().orElse(0);
  }

  /** Tells whether this node has nothing to send, now or later. */
  public boolean isIdle() {
    return senders.stream().allMatch(CdnSender::isIdle);
  }

  /** Returns how many calls have failed. */
  public long failures() {
    return senders.stream().mapToLong(CdnSender::failures).sum();
  }

  /**
   * Ends the threads. With a shared store, the next sender sends the purges that are left. Without
   * one, this purges all pages, since the node that replaces this one may be running already, and
   * knows nothing of them.
   */
  @Override
  public void close() {
    closed = true;
    long deadline = System.nanoTime() + LAST_WAIT.toNanos();
    poller.close();
    for (Thread thread : threads) {
      Uninterruptibles.joinUninterruptibly(
          thread, deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      thread.interrupt();
    }
  }
}
