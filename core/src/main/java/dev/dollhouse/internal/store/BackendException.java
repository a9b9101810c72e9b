package dev.dollhouse.internal.store;

/** Carries a client library's checked exception out of a {@link Backend}. */
public final class BackendException extends RuntimeException {
  public BackendException(Exception cause) {
    super(null, cause);
  }
}
