package dev.dollhouse.internal.othercache;

import dev.dollhouse.internal.purge.PurgeLogReplica;
import dev.dollhouse.internal.purge.Stamp;
import java.util.List;

/** What a cached value was loaded from, and where the purge log stood before that. */
final class Origin {
  private static final long NOT_YET = Long.MIN_VALUE;

  final Stamp stamp;
  final long loadedAt;
  final long freshUntil;
  private volatile long outdatedAt = NOT_YET;

  Origin(Stamp stamp, long loadedAt, long freshUntil) {
    this.loadedAt = loadedAt;
    this.stamp = stamp;
    this.freshUntil = freshUntil;
  }

  /** Tells whether a load would give the same value now. */
  boolean isCurrent(PurgeLogReplica replica, long now) {
    return now < freshUntil && replica.holds(stamp, Stamp.LONG_AGO);
  }

  /**
   * Tells whether any of the given tags was purged since the load. With no tags, it tells whether
   * everything was.
   */
  boolean wasPurged(PurgeLogReplica replica, List<String> tags) {
    return !replica.holds(new Stamp(stamp.position(), tags, stamp.began()), Stamp.LONG_AGO);
  }

  /** Returns how long ago this was first called, which is when the value was found outdated. */
  long outdatedFor(long now) {
    if (outdatedAt == NOT_YET) {
      outdatedAt = now;
    }
    return now - outdatedAt;
  }
}
