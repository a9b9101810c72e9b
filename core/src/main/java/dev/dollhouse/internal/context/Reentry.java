package dev.dollhouse.internal.context;

/**
 * Stops a read of the context from starting another. The application's code that names a tenant may
 * itself get a cached value, whose key asks for the tenant.
 */
public final class Reentry {
  private final ThreadLocal<boolean[]> inside = ThreadLocal.withInitial(() -> new boolean[1]);

  /** Tells whether this thread was outside. Only then must it {@link #leave}. */
  public boolean enter() {
    boolean[] flag = inside.get();
    boolean wasOutside = !flag[0];
    flag[0] = true;
    return wasOutside;
  }

  public void leave() {
    inside.get()[0] = false;
  }
}
