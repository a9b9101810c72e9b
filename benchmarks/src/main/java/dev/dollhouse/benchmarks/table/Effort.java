package dev.dollhouse.benchmarks.table;

/** How long each measurement runs. */
public enum Effort {
  QUICK(1, 5, 2, 200, 64),
  FULL(2, 6, 5, 500, 240);

  final int forks;
  final int warmupSeconds;
  public final int measuredSeconds;

  /** How many calls a fork times for a percentile. */
  final int calls;

  /** How long all servers that take turns may warm up together. */
  public final int maxServerWarmupSeconds;

  Effort(int forks, int warmupSeconds, int measuredSeconds, int calls, int maxServerWarmupSeconds) {
    this.maxServerWarmupSeconds = maxServerWarmupSeconds;
    this.forks = forks;
    this.warmupSeconds = warmupSeconds;
    this.measuredSeconds = measuredSeconds;
    this.calls = calls;
  }
}
