package dev.dollhouse.internal.store;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import dev.dollhouse.internal.key.Key;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the records in a shared store that are not entries: leases and published reads.
 * As with entries, no call throws, and none holds up a request beyond its {@link Budget}.
 */
public final class Records {
  /**
   * The kinds of record. In a record's key, its kind stands where an entry's key has the block's
   * label.
   */
  public static final String LEASES = "dollhouse/leases";

  public static final String READS = "dollhouse/reads";

  private final Backend store;

  private final Bulkhead callers;
  private final CircuitBreaker reads;
  private final WriteQueue writes;
  private final BiFunction<Budget, List<String>, List<byte @Nullable []>> reader;
  private final Set<BooleanSupplier> repeated = ConcurrentHashMap.newKeySet();

  /**
   * Shares the threads and the circuit breaker of a {@link SharedStore}.
   *
   * @param reader reads keys within a budget, and returns an empty list if that fails
   */
  Records(
      Backend store,
      Bulkhead callers,
      CircuitBreaker reads,
      WriteQueue writes,
      BiFunction<Budget, List<String>, List<byte @Nullable []>> reader) {
    this.store = store;

    this.callers = callers;
    this.reads = reads;
    this.writes = writes;
    this.reader = reader;
  }

  static boolean isLabel(String label) {
    return label.equals(LEASES) || label.equals(READS);
  }

  /** Returns the key of a record. */
  public String keyOf(String label, String... names) {
    return store.keys().of(label, Key.digestOf(Lists.asList(label, names)).toString());
  }

  /**
   * Returns a record's bytes, which are empty if it is absent, or null if the store gave no answer.
   */
  public byte @Nullable [] get(String key, Budget budget) {
    List<byte @Nullable []> found =
        reads.isOpen() || budget.next().isZero() ? List.of() : reader.apply(budget, List.of(key));
    return found.isEmpty() ? null : requireNonNullElse(found.get(0), new byte[0]);
  }

  /** Makes calls that may write, and waits for them. Returns null if they fail or take too long. */
  <T> @Nullable T call(Budget budget, Function<Backend, T> calls) {
    if (reads.isOpen() || writes.isFailing() || budget.next().isZero()) {
      return null;
    }
    long start = System.nanoTime();
    try {
      return callers.call(() -> calls.apply(store), budget.next());
    } catch (ExecutionException | TimeoutException | RejectedExecutionException e) {
      // No breaker is opened: reads may still work, and the entry's write will report a store that
      // refuses writes.
      return null;
    } finally {
      budget.spend(System.nanoTime() - start, true);
    }
  }

  /** Makes calls in the background, without waiting for the queued writes. They may be dropped. */
  void callSoon(Consumer<Backend> calls) {
    try {
      callers.start(() -> call(calls));
    } catch (RejectedExecutionException e) {
      // The store is overloaded. Reads will report that.
    }
  }

  private void call(Consumer<Backend> calls) {
    try {
      calls.accept(store);
    } catch (RuntimeException e) {
      // Polls and writes report what is wrong with the store.
    }
  }

  /**
   * Makes calls in the background once all that is queued has been written. They may be dropped.
   */
  public void callAfterWrites(Consumer<Backend> calls) {
    writes.offer(() -> calls.accept(store));
  }

  /**
   * Runs a quick task on each poll of the purge log, several times a second, until the task returns
   * false.
   */
  public void repeat(BooleanSupplier task) {
    repeated.add(task);
  }

  /** Runs the repeated tasks once. */
  void tick() {
    repeated.removeIf(task -> !task.getAsBoolean());
  }
}
