package dev.dollhouse.internal.key;

/** Scales the sizes of Dollhouse's internal tables down in a JVM with a small heap. */
public final class Heap {
  public static final long BYTES = Runtime.getRuntime().maxMemory();

  /** The heap that the limits in the source are chosen for. */
  private static final long AMPLE = 1L << 30;

  private Heap() {}

  /** Returns a limit as it is, or less in proportion if the heap is under 1 GB. */
  public static int fit(int limit) {
    return (int) Math.max(1, limit * Math.min(BYTES, AMPLE) / AMPLE);
  }
}
