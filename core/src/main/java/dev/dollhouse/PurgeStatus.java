package dev.dollhouse;

/** How far a purge had come when the call returned. It always holds on the calling node. */
public enum PurgeStatus {
  /** The store has it, so it holds on every node within a second. */
  ACCEPTED,

  /** The store has not accepted it yet. This node retries for as long as it runs. */
  PENDING;

  static PurgeStatus of(boolean accepted) {
    return accepted ? ACCEPTED : PENDING;
  }
}
