package dev.dollhouse.internal.store;

/**
 * When an entry ends, in milliseconds since the epoch.
 *
 * @param freshUntil the end of its {@code ttl}
 * @param keepUntil the end of its {@code stale} time, when a store drops it
 * @param deadline its {@code until}, which no {@code stale} time around it may pass
 */
public record Lifetime(long freshUntil, long keepUntil, long deadline) {
  /** Returns the lifetime that ends soonest of those allowed. */
  public static Lifetime of(long freshUntil, long staleMillis, long deadline) {
    long fresh = Math.min(freshUntil, deadline);
    return new Lifetime(fresh, Math.min(fresh + staleMillis, deadline), deadline);
  }
}
