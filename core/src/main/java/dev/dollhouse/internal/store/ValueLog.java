package dev.dollhouse.internal.store;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.PurgeLog;
import dev.dollhouse.internal.purge.ScheduleEntry;
import dev.dollhouse.internal.store.LogHead.Mark;
import dev.dollhouse.internal.store.LogHead.Page;
import dev.dollhouse.spi.NativeLog;
import dev.dollhouse.spi.RemoteStore;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The purge log and the scheduled purges, kept as ordinary values of any store.
 *
 * <p>Each poll reads one small value, the {@link LogHead}, which is changed only by
 * compare-and-set. When the head has too many purges, they move to a <em>page</em>, a blob that
 * never changes. Pages are merged in the background, so that a new node has few to read.
 *
 * <p>The store may lose any of these values:
 *
 * <ul>
 *   <li>If the head is gone, damaged, or older than one that this node has seen, a new generation
 *       starts, so every entry is a miss.
 *   <li>A lost page counts as a purge of everything, at the page's last sequence.
 *   <li>If the schedule is lost, everything is purged, since a scheduled purge may have been due.
 *       Each running node then writes back the scheduled purges that it knows.
 * </ul>
 */
final class ValueLog implements StoredLog {
  private static final int MAX_TAIL_BYTES = 2048;
  private static final int MERGE_FROM = 8;

  private static final int MAX_PURGES = PurgeLog.MAX_TAGS * 3 / 2;
  private static final int MAX_ATTEMPTS = 50;
  private static final long RENEW_AFTER = Duration.ofHours(1).toMillis();

  private final RemoteStore store;
  private final Blobs blobs;
  private final String key;
  private final InstantSource clock;
  private final AtomicReference<Mark> seen = new AtomicReference<>(Mark.NONE);

  /**
   * The random name under which this node appends, or zero if it needs a new one. An append that
   * throws may still have been written, so the name is then dropped: {@link LogHead#follows} relies
   * on a writer knowing all that was written under its name.
   */
  private final AtomicLong writer = new AtomicLong();

  ValueLog(RemoteStore store, Blobs blobs, String key, InstantSource clock) {
    this.store = store;
    this.blobs = blobs;
    this.key = key;
    this.clock = clock;
  }

  @Override
  public Slice exchange(Position known, Collection<Purge> adding) {
    LogHead head = adding.isEmpty() ? head(known) : append(known, adding);
    for (int attempt = 1; ; attempt++) {
      long after = head.generation == known.generation() ? known.sequence() : 0;
      Set<Blob> lost = new HashSet<>();
      SortedMap<Long, Purge> purges =
          read(head.pages.stream().filter(page -> page.last() > after).toList(), lost);
      // A missing page may have been merged since the head was read. If the new head no longer
      // refers to it, read again.
      LogHead later = lost.isEmpty() || attempt == MAX_ATTEMPTS ? null : head(known);
      if (later == null || later.blobs().containsAll(lost)) {
        purges.putAll(head.tail);
        return new Slice(head.position(), withoutRepeats(purges.tailMap(after + 1)));
      }
      head = later;
    }
  }

  private LogHead append(Position known, Collection<Purge> adding) {
    long former = writer.getAndSet(0);
    long name = former == 0 ? Position.newGeneration() : former;
    // Each attempt may write a page. Those of the attempts that lost a race are discarded.
    Deque<Blob> spare = new ArrayDeque<>();
    try {
      LogHead appended =
          update(
              known,
              head -> {
                head.append(name, adding);
                if (LogHead.bytesOf(head.tail).length > MAX_TAIL_BYTES) {
                  Page page = write(head.tail);
                  spare.add(page.blob());
                  head.replaceTail(page);
                }
                return true;
              });
      writer.set(name);
      spare.removeAll(appended.blobs());
      return appended;
    } catch (RuntimeException e) {
      // The store may have accepted the last attempt all the same, so its page must stay.
      spare.pollLast();
      throw e;
    } finally {
      blobs.discard(List.copyOf(spare));
    }
  }

  private Page write(SortedMap<Long, Purge> purges) {
    Blob blob = blobs.write(key, LogHead.bytesOf(purges), NativeLog.LIFETIME);
    return new Page(blob, purges.lastKey(), purges.size());
  }

  /** Reads pages, and notes those that are missing. */
  private SortedMap<Long, Purge> read(List<Page> pages, Set<Blob> lost) {
    SortedMap<Long, Purge> purges = new TreeMap<>();
    Iterator<byte @Nullable []> contents =
        blobs.readAll(Lists.transform(pages, Page::blob)).iterator();
    for (Page page : pages) {
      byte[] content = contents.next();
      if (content == null) {
        lost.add(page.blob());
        purges.put(page.last(), Purge.ALL);
      } else {
        purges.putAll(LogHead.purgesOf(ByteBuffer.wrap(content)));
      }
    }
    return purges;
  }

  private static SortedMap<Long, Purge> withoutRepeats(SortedMap<Long, Purge> purges) {
    Map<Purge, Long> last = new HashMap<>();
    purges.forEach((sequence, purge) -> last.put(purge, sequence));
    purges.keySet().retainAll(new HashSet<>(last.values()));
    return purges;
  }

  @Override
  public @Nullable Listing revise(
      long knownVersion,
      Collection<ScheduleEntry> adding,
      Collection<ScheduleEntry> removing,
      long now) {
    for (int attempt = 1; ; attempt = retry(attempt)) {
      LogHead head = head(Position.NONE);
      if (adding.isEmpty() && removing.isEmpty() && head.scheduleVersion() == knownVersion) {
        return null;
      }
      Set<ByteBuffer> before = readSchedule(head);
      if (before == null) {
        continue;
      }
      // They are kept as bytes, so that entries in a later release's format survive.
      Set<ByteBuffer> after = new HashSet<>(before);
      removing.forEach(each -> after.remove(ByteBuffer.wrap(ScheduleEntryFormat.encode(each))));
      adding.forEach(each -> after.add(ByteBuffer.wrap(ScheduleEntryFormat.encode(each))));
      Set<ScheduleEntry> entries = ScheduleEntryFormat.decode(bytesOf(after));
      if (after.equals(before)) {
        return new Listing(head.scheduleVersion(), entries);
      }
      long endsAt = entries.stream().mapToLong(ScheduleEntry::expiresAt).max().orElse(0);
      Blob blob = after.isEmpty() ? null : writeSchedule(after, LogHead.ttl(endsAt, now));
      LogHead revised =
          update(
              Position.NONE,
              latest -> {
                if (latest.scheduleVersion() != head.scheduleVersion()) {
                  return false;
                }
                latest.schedule = blob;
                latest.scheduleEndsAt = endsAt;
                return true;
              });
      if (Objects.equals(revised.schedule, blob)) {
        return new Listing(revised.scheduleVersion(), entries);
      } else if (blob != null) {
        blobs.discard(List.of(blob));
      }
    }
  }

  /** The buffers only wrap arrays, so that a set compares their bytes. */
  private static Stream<byte[]> bytesOf(Set<ByteBuffer> schedule) {
    return schedule.stream().map(ByteBuffer::array);
  }

  private Blob writeSchedule(Set<ByteBuffer> schedule, Duration ttl) {
    ByteArrayDataOutput out = ByteStreams.newDataOutput();
    WireFormat.putAll(out, bytesOf(schedule).toList(), WireFormat::putBytes);
    return blobs.write(key, out.toByteArray(), ttl);
  }

  /**
   * Reads the scheduled purges. If their blob is lost, this purges everything, takes the blob out
   * of the head, and returns null.
   */
  private @Nullable Set<ByteBuffer> readSchedule(LogHead head) {
    Blob blob = head.schedule;
    if (blob == null) {
      return Set.of();
    }
    byte[] bytes = blobs.readAll(List.of(blob)).get(0);
    if (bytes != null) {
      return new HashSet<>(
          WireFormat.all(ByteBuffer.wrap(bytes), in -> ByteBuffer.wrap(WireFormat.bytes(in))));
    }
    update(
        Position.NONE,
        latest -> {
          if (!blob.equals(latest.schedule)) {
            return false;
          }
          latest.schedule = null;
          latest.append(Position.newGeneration(), List.of(Purge.ALL));
          return true;
        });
    return null;
  }

  /**
   * Merges pages. It also reads the schedule, so that a loss is noticed while a running node can
   * still write it back.
   */
  @Override
  public boolean tidy() {
    LogHead head = head(Position.NONE);
    var unused = readSchedule(head);
    List<Page> pages = head.pages;
    if (sizeOf(pages) > MAX_PURGES) {
      merge(pages);
    } else if (pages.size() >= MERGE_FROM) {
      // A large page is merged only once the newer pages together are a quarter of its size.
      int from = MERGE_FROM - 2;
      while (from > 0
          && pages.get(from - 1).size() <= 4 * sizeOf(pages.subList(from, pages.size()))) {
        from--;
      }
      merge(pages.subList(from, pages.size()));
    }
    return false;
  }

  private static long sizeOf(List<Page> pages) {
    return pages.stream().mapToLong(Page::size).sum();
  }

  private void merge(List<Page> pages) {
    SortedMap<Long, Purge> purges = withoutRepeats(read(pages, new HashSet<>()));
    if (purges.size() > PurgeLog.MAX_TAGS) {
      SortedMap<Long, Purge> oldest =
          purges.headMap(Iterables.get(purges.keySet(), purges.size() - PurgeLog.MAX_TAGS));
      SortedMap<Long, Purge> wider = PurgeLog.widened(new Slice(Position.NONE, oldest));
      oldest.clear();
      purges.putAll(wider);
    }
    Page merged = write(purges);
    LogHead after =
        update(
            Position.NONE,
            head -> {
              int at = Collections.indexOfSubList(head.pages, pages);
              if (at >= 0) {
                head.pages.subList(at, at + pages.size()).clear();
                head.pages.add(at, merged);
              }
              return at >= 0;
            });
    if (!after.pages.contains(merged)) {
      blobs.discard(List.of(merged.blob()));
    }
  }

  private LogHead head(Position known) {
    return update(known, head -> false);
  }

  /**
   * Reads the head, applies a change, and writes the head back with compare-and-set, again if
   * another node came between. It also restarts a head that is lost or outdated, and renews its
   * lifetime.
   *
   * @param change returns true if it has changed the head
   */
  @CanIgnoreReturnValue
  private LogHead update(Position known, Predicate<LogHead> change) {
    for (int attempt = 1; ; attempt = retry(attempt)) {
      Mark last = seen.get();
      byte[] stored = blobs.getAll(List.of(key)).get(0);
      LogHead head = LogHead.decode(key, stored);
      Set<Blob> before = head.blobs();
      long now = clock.millis();
      boolean broken =
          !head.follows(last)
              || (head.generation == known.generation() && head.sequence < known.sequence());
      if (broken) {
        head.restart(last, now);
      }
      if (!change.test(head) && !broken && now - head.writtenAt < RENEW_AFTER) {
        remember(head.mark());
        return head;
      }
      head.writtenAt = now;
      if (store.replace(key, stored, head.encode(), LogHead.ttl(head.scheduleEndsAt, now))) {
        remember(head.mark());
        blobs.discard(List.copyOf(Sets.difference(before, head.blobs())));
        return head;
      }
    }
  }

  /** Keeps the latest head that this node has seen. Concurrent calls may end out of order. */
  private void remember(Mark mark) {
    seen.accumulateAndGet(
        mark,
        BinaryOperator.maxBy(
            Comparator.comparingLong(Mark::startedAt).thenComparingLong(Mark::sequence)));
  }

  /**
   * Pauses for a random time, so that two nodes do not collide again, and returns the next
   * attempt's number. Throws after too many attempts.
   */
  private static int retry(int attempt) {
    if (attempt == MAX_ATTEMPTS || Thread.currentThread().isInterrupted()) {
      throw new IllegalStateException(
          "The purge log could not be changed in "
              + attempt
              + " attempts, since replace kept returning false or a value was lost at once");
    }
    LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(attempt * 200_000L));
    return attempt + 1;
  }
}
