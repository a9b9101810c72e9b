package dev.dollhouse.internal.block;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A curve of how many keys a block has had over time, for the report. It keeps at most 64 points,
 * by thinning them out. Not thread-safe.
 */
public final class Growth {
  private static final int MAX_POINTS = 64;

  /** Fewer new keys than this are no trend. */
  private static final int MIN_TREND = 4;

  /** How many keys there were after so many uses of the block, at a time. */
  public record Point(long uses, long keys, long time) {}

  private final List<Point> points = new ArrayList<>();
  private long marks;
  private long step = 1;

  /** Offers a point. The more there have been, the fewer are kept. */
  public void mark(long uses, long keys, long now) {
    if (marks++ % step == 0) {
      points.add(new Point(uses, keys, now));
    }
    if (points.size() > MAX_POINTS) {
      step *= 2;
      for (int i = 1; i < points.size(); i++) {
        points.remove(i);
      }
    }
  }

  /** Returns the points so far, followed by one for the present. */
  public List<Point> until(Point last) {
    return Stream.concat(points.stream(), Stream.of(last)).toList();
  }

  /** Returns how much the uses, keys and time rose over the later half of the points. */
  public static Point laterHalf(List<Point> points) {
    Point last = Iterables.getLast(points);
    Point middle = points.size() <= MIN_TREND ? last : points.get((points.size() - 1) / 2);
    return new Point(last.uses - middle.uses, last.keys - middle.keys, last.time - middle.time);
  }

  /** Returns how many keys would come in a time, at the rate of the later half of some points. */
  public static double keysIn(long millis, List<Point> points) {
    Point added = laterHalf(points);
    return added.keys < MIN_TREND
        ? 0
        : (double) added.keys * (double) millis / (double) Math.max(1000, added.time);
  }
}
