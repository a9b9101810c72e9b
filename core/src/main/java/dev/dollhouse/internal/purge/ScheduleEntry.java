package dev.dollhouse.internal.purge;

import java.time.Duration;
import java.util.List;
import java.util.UUID;

/**
 * A scheduled purge, in one of its states.
 *
 * @param at milliseconds since the epoch
 */
public record ScheduleEntry(UUID id, long at, State state, List<Purge> purges) {
  /** A later state replaces an earlier one, on every node and in the store. */
  public enum State {
    SET,
    FIRED,
    CANCELLED
  }

  ScheduleEntry in(State next) {
    return new ScheduleEntry(id, at, next, purges);
  }

  /** Returns the name under which a store keeps it. Each state has a name of its own. */
  public String name() {
    return id + " " + state;
  }

  /**
   * Returns when a store may drop it. A pending purge must outlast an application that is stopped.
   * One that has fired or was cancelled need only outlast a lagging node.
   */
  public long expiresAt() {
    return at + (state == State.SET ? Duration.ofDays(31) : Duration.ofHours(1)).toMillis();
  }
}
