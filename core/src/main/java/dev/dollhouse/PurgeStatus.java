package dev.dollhouse;

/** How far a purge had come when the call returned. It always holds on the calling node. */
public enum PurgeStatus {
  /** The store has it. */
  ACCEPTED
}
