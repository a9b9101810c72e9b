package dev.dollhouse.internal.othercache;

/** What can be known of the values in another library's cache. */
public enum CacheKind {
  /** It is in this process, and keeps each value until the application evicts it. */
  PERMANENT,

  /**
   * It is in this process and drops values by itself, but a value can be looked at without side
   * effects, as in Caffeine.
   */
  INSPECTABLE,

  /** It may drop a value without notice, and other nodes may have other values. */
  OPAQUE,

  /** It may drop a value without notice, and all nodes use one copy, as in Redis. */
  SHARED,

  /** Like {@link #OPAQUE}, but its values change only when their queries' rows do. */
  QUERY_RESULTS
}
