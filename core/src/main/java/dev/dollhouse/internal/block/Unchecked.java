package dev.dollhouse.internal.block;

/** Passes a loader's exception on to the caller unwrapped, as a direct call would. */
public final class Unchecked {
  private Unchecked() {}

  /** Throws the error, even a checked one. The return type lets callers write {@code throw}. */
  @SuppressWarnings("unchecked") // The cast is erased, which is its purpose.
  public static <E extends Throwable> RuntimeException rethrow(Throwable error) throws E {
    throw (E) error;
  }
}
