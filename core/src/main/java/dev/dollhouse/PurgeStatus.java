package dev.dollhouse;

import java.util.Optional;

/** How far a purge had come when the call returned. */
public enum PurgeStatus {
  /** The store has accepted the purge, so every node obeys it within a second. */
  ACCEPTED,

  /**
   * This node obeys the purge, but the store has not accepted it yet. The node retries for as long
   * as it runs.
   */
  PENDING,

  /**
   * The purge was asked for inside a Spring transaction. It is made when that commits, and dropped
   * if that rolls back.
   */
  AFTER_COMMIT;

  static PurgeStatus of(Optional<Boolean> accepted) {
    return accepted.map(PurgeStatus::of).orElse(AFTER_COMMIT);
  }

  static PurgeStatus of(boolean accepted) {
    return accepted ? ACCEPTED : PENDING;
  }
}
