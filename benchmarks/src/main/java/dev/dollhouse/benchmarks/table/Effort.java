package dev.dollhouse.benchmarks.table;

/** How long each measurement runs. */
public enum Effort {
  QUICK(1, 5, 2, 200),
  FULL(2, 6, 5, 500);

  final int forks;
  final int warmupSeconds;
  final int measuredSeconds;

  /** How many calls a fork times for a percentile. */
  final int calls;

  Effort(int forks, int warmupSeconds, int measuredSeconds, int calls) {
    this.forks = forks;
    this.warmupSeconds = warmupSeconds;
    this.measuredSeconds = measuredSeconds;
    this.calls = calls;
  }
}
