package dev.dollhouse.internal.cdn;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.base.Ticker;
import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.dollhouse.internal.cdn.PurgeQueue.Batch;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.PurgeLogReplica;
import dev.dollhouse.internal.purge.SharedPurgeLog;
import dev.dollhouse.internal.store.Secrets;
import dev.dollhouse.spi.Cdn;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends the purge log to one CDN, while this node is the sender. Each purge goes through three
 * steps:
 *
 * <ol>
 *   <li>It waits until every node has applied it. Otherwise the CDN could fetch the old page again.
 *   <li>It is sent.
 *   <li>Two seconds later it is sent again, to catch a page that was on its way, or that one of the
 *       CDN's servers copied from another. Only then does the shared position advance, from which
 *       the next sender would start.
 * </ol>
 *
 * <p>One thread calls {@link #step}. Times are nanoseconds since the sender was created.
 */
final class CdnSender {
  private static final long REPEAT_AFTER = SECONDS.toNanos(2);
  private static final long MIN_PAUSE = MILLISECONDS.toNanos(250);
  private static final long MAX_BACKOFF = SECONDS.toNanos(30);
  private static final Duration MAX_RETRY_AFTER = Duration.ofHours(1);

  /** Purges that would take more calls than this are widened. */
  private static final int MAX_CALLS = 5;

  private final String name;
  private final Cdn cdn;
  private final Context context;
  private final long origin;
  private final SendFailures failures;
  private final PurgeQueue firsts = new PurgeQueue();
  private final PurgeQueue repeats = new PurgeQueue();

  private @Nullable Map<String, Position> sent;
  private Position read = Position.NONE;
  private long nextCallAt;

  /** Zero unless the last call failed. */
  private long backoff;

  private volatile long dueAt = Long.MAX_VALUE;

  /** What a node's senders share. */
  record Context(
      PurgeLogReplica replica, CdnCoordinator coordinator, CdnTags tags, Ticker ticker) {}

  CdnSender(String name, Cdn cdn, Secrets secrets, Context context) {
    this.name = name;
    this.cdn = cdn;
    this.context = context;
    this.origin = context.ticker.read();
    this.failures = new SendFailures(name, secrets);
  }

  private long now() {
    return context.ticker.read() - origin;
  }

  /** Returns for how long the oldest purge has been due. */
  long lagNanos() {
    return Math.max(0, now() - dueAt);
  }

  /**
   * Tells whether every purge in the log has been sent and repeated, or another node is the sender.
   */
  boolean isIdle() {
    Map<String, Position> positions = context.coordinator.sent();
    return positions == null || context.replica.position().equals(positions.get(name));
  }

  long failures() {
    return failures.count();
  }

  /** Reads what is new in the log, and sends what is due. */
  @SuppressWarnings("ReferenceEquality")
  void step() {
    Map<String, Position> positions = context.coordinator.sent();
    if (positions != sent) {
      sent = positions;
      read = positions == null ? Position.NONE : positions.getOrDefault(name, Position.NONE);
      firsts.clear();
      repeats.clear();
    }
    if (positions != null) {
      readLog();
      noteLag();
      sendDue(positions);
    }
    noteLag();
  }

  private void noteLag() {
    dueAt = Math.min(firsts.dueAt(), repeats.dueAt());
  }

  private void readLog() {
    SharedPurgeLog.Slice slice = context.replica.purgesAfter(read);
    if (!slice.purges().isEmpty()) {
      read = slice.head();
      firsts.add(slice.purges().values(), read, now() + context.replica.spreadNanos());
    }
  }

  private void sendDue(Map<String, Position> positions) {
    long now = now();
    Batch first = firsts.due(now);
    Batch repeat = repeats.due(now);
    if (now < nextCallAt || (first == null && repeat == null)) {
      return;
    }
    List<Purge> purges =
        Stream.of(first, repeat)
            .filter(Objects::nonNull)
            .flatMap(batch -> batch.purges().stream())
            .toList();
    if (!send(purges)) {
      return;
    }
    if (repeat != null) {
      repeats.removeFirst();
      positions.put(name, repeat.end());
    }
    if (first != null) {
      firsts.removeFirst();
      repeats.add(first.purges(), first.end(), now() + REPEAT_AFTER);
    }
  }

  /** Makes one attempt to purge everything, when the node closes. */
  void purgeAllOnce() {
    var unused = send(List.of(Purge.ALL));
  }

  /** Sends purges, and tells whether the CDN has accepted all of them. */
  private boolean send(List<Purge> purges) {
    // After a failure the purges are widened to fit one call, since a CDN at its rate limit may
    // never accept two in a row.
    int max = Ints.saturatedCast((backoff == 0 ? MAX_CALLS : 1L) * cdn.maxTags());
    List<String> tags = context.tags.ofPurges(purges, context.coordinator.carriedTopics(), max);
    if (tags.isEmpty()) {
      return true;
    }
    try {
      for (List<String> call : Lists.partition(tags, cdn.maxTags())) {
        cdn.purge(call);
      }
    } catch (IOException | RuntimeException | Error e) {
      backoff = Math.min(2 * Math.max(backoff, MIN_PAUSE), MAX_BACKOFF);
      nextCallAt =
          now()
              + (e instanceof Cdn.RetryLater later && later.delay().compareTo(Duration.ZERO) > 0
                  ? Math.max(MIN_PAUSE, Comparators.min(later.delay(), MAX_RETRY_AFTER).toNanos())
                  : backoff);
      failures.failed(e, lagNanos(), now());
      return false;
    }
    backoff = 0;
    nextCallAt = now() + MIN_PAUSE;
    failures.succeeded();
    return true;
  }
}
