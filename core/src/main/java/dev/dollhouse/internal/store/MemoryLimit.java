package dev.dollhouse.internal.store;

import static dev.dollhouse.internal.key.Log.log;

import com.google.common.collect.MapMaker;
import com.google.common.primitives.Ints;
import dev.dollhouse.internal.key.Heap;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;

/**
 * How many bytes one cache's entries may take. By default that follows the heap and the number of
 * caches in the JVM, so it changes as others open and close. Thread-safe.
 */
public final class MemoryLimit implements AutoCloseable {
  private static final long MAX_DEFAULT = 64L << 20;

  /** Each WAR has its own copy of this class, so the caches are counted in a system property. */
  private static final String COUNT = "dev.dollhouse.open-caches";

  private static final Set<MemoryLimit> OPEN =
      Collections.newSetFromMap(new MapMaker().weakKeys().makeMap());

  private final long chosen;
  private volatile long bytes;
  private LongConsumer listener = unused -> {};

  /**
   * Computes the limit.
   *
   * @param setting the value of {@code dollhouse.max-memory}, or zero for the default
   */
  public MemoryLimit(long setting) {
    this.chosen = Math.min(setting, Heap.BYTES / 2);
    this.bytes = current();
    if (chosen < setting) {
      log.warn(
          "dollhouse.max-memory is {} MB, which does not fit a heap of {} MB, so entries get {} MB. Lower it to half"
              + " the heap or less, leave it out, or raise -Xmx.",
          setting >> 20,
          Heap.BYTES >> 20,
          chosen >> 20);
    }
  }

  /** Returns how many bytes of entries may wait to be written to a shared store. */
  static long ofWriteQueue() {
    return Math.min(MAX_DEFAULT, share() / 2);
  }

  /**
   * Returns one cache's part of the heap: an eighth, or less so that all caches together take at
   * most a third.
   */
  private static long share() {
    return Heap.BYTES / Math.max(8, 3L * countIn(System.getProperty(COUNT, "")));
  }

  private static int countIn(String property) {
    Integer count = Ints.tryParse(property);
    return count == null ? 0 : count;
  }

  private static void count(int change) {
    System.getProperties()
        .compute(
            COUNT,
            (name, before) -> {
              int after = countIn(String.valueOf(before)) + change;
              return after > 0 ? String.valueOf(after) : null;
            });
    List.copyOf(OPEN).forEach(MemoryLimit::update);
  }

  private long current() {
    return chosen > 0 ? chosen : Math.min(MAX_DEFAULT, share());
  }

  /**
   * Counts this cache among those of the JVM, and from now on passes each new limit to the
   * listener.
   */
  public void open(LongConsumer newListener) {
    synchronized (this) {
      listener = newListener;
    }
    OPEN.add(this);
    count(1);
  }

  /** Catches up with the caches that other class loaders have opened or closed. */
  public void update() {
    if (current() != bytes) {
      synchronized (this) {
        bytes = current();
        listener.accept(bytes);
      }
    }
  }

  public long bytes() {
    return bytes;
  }

  @Override
  public void close() {
    if (OPEN.remove(this)) {
      count(-1);
    }
  }
}
