package dev.dollhouse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.ScheduleEntry;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A handle on a purge that {@link FragmentCache#invalidateAt} has scheduled. Two handles on the
 * same purge are equal.
 */
public final class ScheduledPurge {
  private final Engine engine;
  private final ScheduleEntry scheduled;

  ScheduledPurge(Engine engine, ScheduleEntry scheduled) {
    this.engine = engine;
    this.scheduled = scheduled;
  }

  /** Returns when the purge is made. */
  public Instant at() {
    return Instant.ofEpochMilli(scheduled.at());
  }

  /** Returns what it purges, such as {@code product/42}, or {@code product/*} for a whole type. */
  public List<String> tags() {
    return scheduled.purges().stream()
        .map(purge -> purge.text() + (purge.kind() == Purge.Kind.TYPE ? "*" : ""))
        .toList();
  }

  /**
   * Tells whether the store has accepted the scheduled purge by now. Until it has, the purge is
   * lost if this node stops.
   */
  public PurgeStatus status() {
    return PurgeStatus.of(engine.purging().schedule().isStored(scheduled));
  }

  /** Cancels the purge on every node. Does nothing if its time has come. */
  @CanIgnoreReturnValue
  public PurgeStatus cancel() {
    return PurgeStatus.of(engine.purging().cancel(scheduled));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ScheduledPurge purge && scheduled.id().equals(purge.scheduled.id());
  }

  @Override
  public int hashCode() {
    return scheduled.id().hashCode();
  }

  @Override
  public String toString() {
    return tags() + " at " + at();
  }
}
