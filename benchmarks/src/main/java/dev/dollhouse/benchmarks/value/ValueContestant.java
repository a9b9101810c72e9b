package dev.dollhouse.benchmarks.value;

/** Where a value is read from. */
public enum ValueContestant {
  /** A value cache, outside any request. */
  DOLLHOUSE,
  /** A value cache, in a new request that passes through the filters. */
  IN_REQUEST,
  /** A {@code LoadingCache} with {@code expireAfterWrite}, and no filter. */
  CAFFEINE
}
