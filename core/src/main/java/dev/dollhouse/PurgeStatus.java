package dev.dollhouse;

import java.util.Optional;

/** How far a purge had come when the call returned. */
public enum PurgeStatus {
  /** The store has it, so it holds on every node within a second. */
  ACCEPTED,

  /**
   * It holds on this node, but the store has not accepted it yet. This node retries for as long as
   * it runs.
   */
  PENDING,

  /** It was asked for inside a Spring transaction, and is made if and when that commits. */
  AFTER_COMMIT;

  static PurgeStatus of(Optional<Boolean> accepted) {
    return accepted.map(PurgeStatus::of).orElse(AFTER_COMMIT);
  }

  static PurgeStatus of(boolean accepted) {
    return accepted ? ACCEPTED : PENDING;
  }
}
