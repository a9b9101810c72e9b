package dev.dollhouse.benchmarks.table;

/** How long each measurement runs. */
public enum Effort {
  QUICK(1, 5, 3),
  FULL(2, 6, 5);

  final int forks;
  final int warmupSeconds;
  final int measuredSeconds;

  Effort(int forks, int warmupSeconds, int measuredSeconds) {
    this.forks = forks;
    this.warmupSeconds = warmupSeconds;
    this.measuredSeconds = measuredSeconds;
  }
}
