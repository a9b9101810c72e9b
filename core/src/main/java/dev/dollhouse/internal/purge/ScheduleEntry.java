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

  /** Returns what names this state of this plan in a store. */
  public String name() {
    return id + " " + state;
  }

  /** One that is set outlasts a stopped application. Any other need only outlast a lagging node. */
  public long expiresAt() {
    return at + (state == State.SET ? Duration.ofDays(31) : Duration.ofHours(1)).toMillis();
  }
}
