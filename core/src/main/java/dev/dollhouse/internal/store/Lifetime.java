package dev.dollhouse.internal.store;

/**
 * When an entry ends, in milliseconds since the epoch.
 *
 * @param freshUntil the end of its {@code ttl}
 * @param keepUntil the end of its {@code stale} time, when a store drops it
 * @param deadline its {@code until}. Neither this entry nor a block around it may be served after
 *     then, even as stale.
 */
public record Lifetime(long freshUntil, long keepUntil, long deadline) {
  /** Returns a lifetime whose fresh and stale times are both cut off at the deadline. */
  public static Lifetime of(long freshUntil, long staleMillis, long deadline) {
    long fresh = Math.min(freshUntil, deadline);
    return new Lifetime(fresh, Math.min(fresh + staleMillis, deadline), deadline);
  }
}
