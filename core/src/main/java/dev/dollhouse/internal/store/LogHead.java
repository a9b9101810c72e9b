package dev.dollhouse.internal.store;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.spi.NativeLog;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The one value of a {@link ValueLog} that changes. It holds the latest purges, and references to
 * the blobs that hold the older purges and the schedule. Times are milliseconds since the epoch.
 * Not thread-safe: each call to the log decodes its own head.
 */
final class LogHead {
  private static final byte VERSION = 1;
  private static final int MAX_WRITERS = 128;
  private static final int MAX_PAGES = 1000;

  long generation;

  /**
   * Orders the generations. It is later than in any generation known to the node that started this
   * one.
   */
  long startedAt;

  long writtenAt;
  long sequence;

  /**
   * For each recent writer, the last sequence that it appended. The least recent writer comes
   * first.
   */
  final Map<Long, Long> writers = new LinkedHashMap<>();

  /** The oldest first. */
  final List<Page> pages = new ArrayList<>();

  /** The purges after the last page. */
  final SortedMap<Long, Purge> tail = new TreeMap<>();

  @Nullable Blob schedule;
  long scheduleEndsAt;

  /** Consecutive purges in a blob, with their last sequence and their number. */
  record Page(Blob blob, long last, int size) {}

  /** What a node remembers of the last head that it saw. */
  record Mark(long generation, long startedAt, long sequence, long lastWriter) {
    static final Mark NONE = new Mark(0, Long.MIN_VALUE, 0, 0);
  }

  Position position() {
    return new Position(generation, sequence);
  }

  Mark mark() {
    return new Mark(generation, startedAt, sequence, Iterables.getLast(writers.keySet(), 0L));
  }

  /**
   * Tells whether this head is the one that a node last saw, or a successor of it. It is not if the
   * store has gone back to older data, as after a failover.
   *
   * <p>Comparing sequences is not enough, since other nodes may have appended to the old data. But
   * the last writer that the node saw would never do so, because that writer has seen the newer
   * head. So in old data, that writer's own sequence is too low.
   */
  boolean follows(Mark seen) {
    return generation != 0
        && (generation == seen.generation
            ? writers.getOrDefault(seen.lastWriter, 0L) >= seen.sequence
            : startedAt > seen.startedAt);
  }

  /** Starts a new generation with no purges. The scheduled ones stay. */
  void restart(Mark seen, long now) {
    generation = Position.newGeneration();
    startedAt = Math.max(now, Math.max(startedAt, seen.startedAt) + 1);
    sequence = 0;
    writers.clear();
    pages.clear();
    tail.clear();
  }

  void append(long writer, Collection<Purge> purges) {
    tail.values().removeAll(new HashSet<>(purges));
    purges.forEach(purge -> tail.put(++sequence, purge));
    writers.remove(writer);
    writers.put(writer, sequence);
    if (writers.size() > MAX_WRITERS) {
      writers.remove(writers.keySet().iterator().next());
    }
  }

  /** Replaces the tail with the page to which it was written. */
  void replaceTail(Page page) {
    tail.clear();
    pages.add(page);
    if (pages.size() > MAX_PAGES) {
      // Merging has fallen behind. Replace the two oldest pages with one that reads as lost, which
      // counts as a purge of everything.
      pages.remove(0);
      pages.set(0, new Page(new Blob(page.blob.owner(), 0, 0, -1), pages.get(0).last, 1));
    }
  }

  /** Returns all the blobs that the head refers to. */
  Set<Blob> blobs() {
    Set<Blob> blobs = new HashSet<>(Lists.transform(pages, Page::blob));
    if (schedule != null) {
      blobs.add(schedule);
    }
    return blobs;
  }

  long scheduleVersion() {
    return schedule == null ? 0 : schedule.id();
  }

  /** Returns a lifetime that outlasts every entry, and the schedule. */
  static Duration ttl(long scheduleEndsAt, long now) {
    return NativeLog.LIFETIME.plusMillis(Math.max(0, scheduleEndsAt - now));
  }

  byte[] encode() {
    ByteArrayDataOutput out = ByteStreams.newDataOutput();
    out.writeInt(0);
    out.writeByte(VERSION);
    LongStream.of(generation, startedAt, writtenAt, sequence, scheduleEndsAt)
        .forEach(out::writeLong);
    WireFormat.putAll(
        out,
        writers.entrySet(),
        (to, writer) -> {
          to.writeLong(writer.getKey());
          to.writeLong(writer.getValue());
        });
    WireFormat.putAll(
        out,
        pages,
        (to, page) -> {
          page.blob.put(to);
          to.writeLong(page.last);
          to.writeInt(page.size);
        });
    out.writeBoolean(schedule != null);
    if (schedule != null) {
      schedule.put(out);
    }
    out.write(bytesOf(tail));
    return Checksums.fillIn(out.toByteArray());
  }

  /**
   * Decodes a head. If the bytes are absent or damaged, the result is empty, with generation zero.
   */
  static LogHead decode(String key, byte @Nullable [] bytes) {
    var head = new LogHead();
    if (bytes == null || !Checksums.isIntact(bytes, VERSION)) {
      return head;
    }
    ByteBuffer in = ByteBuffer.wrap(bytes).position(Integer.BYTES + 1);
    head.generation = in.getLong();
    head.startedAt = in.getLong();
    head.writtenAt = in.getLong();
    head.sequence = in.getLong();
    head.scheduleEndsAt = in.getLong();
    for (int left = WireFormat.count(in); left > 0; left--) {
      head.writers.put(in.getLong(), in.getLong());
    }
    head.pages.addAll(
        WireFormat.all(in, from -> new Page(Blob.read(key, from), from.getLong(), from.getInt())));
    head.schedule = in.get() == 0 ? null : Blob.read(key, in);
    head.tail.putAll(purgesOf(in));
    return head;
  }

  static byte[] bytesOf(SortedMap<Long, Purge> purges) {
    ByteArrayDataOutput out = ByteStreams.newDataOutput();
    purges.forEach(
        (sequence, purge) -> {
          out.writeLong(sequence);
          WireFormat.putBytes(out, WireFormat.bytesOf(purge));
        });
    return out.toByteArray();
  }

  static SortedMap<Long, Purge> purgesOf(ByteBuffer in) {
    SortedMap<Long, Purge> purges = new TreeMap<>();
    while (in.hasRemaining()) {
      purges.put(in.getLong(), WireFormat.purgeOf(WireFormat.bytes(in)));
    }
    return purges;
  }
}
