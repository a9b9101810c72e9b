package dev.dollhouse.internal.dev;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.store.Lifetime;
import dev.dollhouse.report.BlockReport;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The latest keys that one block has stored, and how their number has grown. */
final class Keys {
  private static final int MAX_KEPT = 2000;
  private static final int MAX_POINTS = 64;

  /** Fewer new keys than this are no trend. */
  private static final int MIN_TREND = 4;

  /** One stored entry, with the number of the request that made it. */
  record Stored(
      Map<String, Sample> parts, long request, long content, int bytes, Lifetime lifetime) {
    int cells() {
      return 2 + parts.values().stream().mapToInt(part -> 2 + 2 * part.items().size()).sum();
    }

    /** Stands for the values of the parts that pass a test. */
    long hashOf(Predicate<Sample> test) {
      long hash = 0;
      for (Sample part : parts.values()) {
        hash = test.test(part) ? 31 * hash + part.hash() + 1 : hash;
      }
      return hash;
    }

    /** Stands for the model in a variable whatever its state, or else for what is read from it. */
    long identityOf(String source) {
      for (Sample part : parts.values()) {
        if (part.source().equals(source) && !part.model().isEmpty()) {
          return part.model().hashCode();
        }
      }
      return hashOf(part -> part.source().equals(source));
    }
  }

  private record Point(long requests, long keys, long time) {}

  private final Map<Long, Stored> kept = new LinkedHashMap<>();
  private final List<Point> points = new ArrayList<>();
  private final MemoryQuota quota;
  private long step = 1;
  private long count;
  private long totalBytes;

  /** What the entries take that are no longer kept here, until the last of them expires. */
  private long droppedBytes;

  private long droppedUntil;

  Keys(MemoryQuota quota) {
    this.quota = quota;
  }

  @Nullable Stored get(long key) {
    return kept.get(key);
  }

  void put(long key, Stored stored) {
    Stored old = kept.remove(key);
    if (old == null) {
      count++;
      totalBytes += stored.bytes;
    } else {
      quota.give(old.cells());
    }
    while (kept.size() >= MAX_KEPT || !quota.take(stored.cells())) {
      if (kept.isEmpty()) {
        drop(stored);
        return;
      }
      Stored eldest = requireNonNull(kept.remove(kept.keySet().iterator().next()));
      quota.give(eldest.cells());
      drop(eldest);
    }
    kept.put(key, stored);
  }

  private void drop(Stored stored) {
    droppedBytes += stored.bytes;
    droppedUntil = Math.max(droppedUntil, stored.lifetime.keepUntil());
  }

  /** Notes the count before another request meets the block. */
  void mark(long requests, long now) {
    if (requests % step == 0) {
      points.add(new Point(requests, count, now));
    }
    if (points.size() > MAX_POINTS) {
      step *= 2;
      points.removeIf(point -> point.requests % step != 0);
    }
  }

  long count() {
    return count;
  }

  Collection<Stored> kept() {
    return kept.values();
  }

  List<BlockReport.Point> growth(long requests) {
    return Stream.concat(points.stream(), Stream.of(new Point(requests, count, 0)))
        .map(point -> new BlockReport.Point(point.requests, point.keys))
        .toList();
  }

  long bytes(long now) {
    return (now < droppedUntil ? droppedBytes : 0)
        + kept.values().stream()
            .filter(stored -> now < stored.lifetime.keepUntil())
            .mapToLong(Stored::bytes)
            .sum();
  }

  /** Goes by the rate of new keys in the later half of the requests, over a second at least. */
  long projectedBytes(long ttlMillis, long lastMet, long now) {
    if (points.size() < 4 || count == 0) {
      return bytes(now);
    }
    Point middle = points.get(points.size() / 2);
    if (count - middle.keys < MIN_TREND) {
      return bytes(now);
    }
    double keysPerMilli =
        (double) (count - middle.keys) / (double) Math.max(1000, lastMet - middle.time);
    return Math.max(
        bytes(now),
        Math.round(keysPerMilli * (double) ttlMillis * (double) totalBytes / (double) count));
  }
}
