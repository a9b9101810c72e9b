package dev.dollhouse.internal.value;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.Admission;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.key.Heap;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Store.Address;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a value cache's loads on this node: one at a time for each key, within the timeout. After a
 * failure, a key <em>rests</em>: its loader is not tried again for {@code retryAfter}, as long as
 * callers can get the old value. Thread-safe.
 */
final class Loads {
  /** How long to wait for another caller's load that has no timeout, before loading as well. */
  private static final Duration WAIT_TIMEOUT = Duration.ofMinutes(1);

  private static final int MAX_RESTING = Heap.fit(100_000);

  private final Engine engine;
  private final ValueSpec spec;
  private final Admission admission;
  private final Map<Address, Load> running = new ConcurrentHashMap<>();
  private final Cache<Address, Long> resting =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_RESTING).build();

  /** The work of one load. */
  interface Job {
    /**
     * Finds or loads the value.
     *
     * @param wanted false once the load has timed out, after which its result must not be stored
     */
    Outcome run(BooleanSupplier wanted);
  }

  /**
   * What came of a job.
   *
   * @param loaded whether the loader ran, and gave the value
   * @param entry null if the value cannot be given to anyone else
   * @param personal whether the loader read the user or the request
   */
  record Outcome(
      Job job,
      @Nullable Thread thread,
      boolean loaded,
      @Nullable Object value,
      @Nullable Entry entry,
      @Nullable Exception failure,
      boolean personal) {
    static Outcome found(Job job, Entry entry) {
      return new Outcome(job, null, false, null, entry, null, false);
    }

    /** The job did not load, because its thread had another context than its caller's. */
    static Outcome declined(Job job) {
      return new Outcome(job, null, false, null, null, null, false);
    }

    boolean wasDeclined() {
      return !loaded && entry == null && failure == null;
    }

    static Outcome failed(Job job, RuntimeException failure) {
      return new Outcome(job, null, false, null, null, failure, false);
    }
  }

  Loads(Engine engine, ValueSpec spec, Admission admission) {
    this.admission = admission;
    this.engine = engine;
    this.spec = spec;
  }

  /**
   * Returns when a key's rest ends, in milliseconds since the epoch. That is in the past if it is
   * not resting.
   */
  long restsUntil(Address address) {
    return requireNonNullElse(resting.getIfPresent(address), Long.MIN_VALUE);
  }

  /** Tells whether a key's loader, which failed the last time, is being tried again. */
  boolean isRetrying(Address address) {
    return running.containsKey(address) && resting.getIfPresent(address) != null;
  }

  /** Starts a job in the background, unless its key has one or is resting. */
  void refresh(Address address, Job job) {
    Load other = running.get(address);
    if (other != null && other.remaining().isNegative()) {
      other.timeOut();
    }
    if (engine.now() >= restsUntil(address)) {
      var load = new Load(address, job, true);
      if (running.putIfAbsent(address, load) == null) {
        load.submit();
      }
    }
  }

  /** Waits for the key's running load or, if there is none, runs this job. */
  Outcome await(Address address, Job job) {
    var load = new Load(address, job, false);
    Load other = running.putIfAbsent(address, load);
    if (other == null) {
      return load.lead();
    }
    admission.awaited(address.key());
    checkState(
        other.thread != Thread.currentThread(),
        "The loader of %s asks for the key that it is loading. Load that value without the cache.",
        spec.name());
    if (other.background && spec.timeout() == null) {
      // The refresh may still be queued behind other work, so it is run here. If it has begun, this
      // does nothing.
      other.task.run();
    }
    Outcome outcome = other.outcome();
    return outcome != null ? outcome : load.lead();
  }

  /** Runs a job whatever else is running. */
  Outcome runAlone(Address address, Job job) {
    return new Load(address, job, false).lead();
  }

  private final class Load {
    private final Address address;
    private final Job job;
    private final boolean background;
    private final long started = System.nanoTime();
    private final CompletableFuture<Outcome> result = new CompletableFuture<>();
    private final FutureTask<@Nullable Void> task = new FutureTask<>(this::run, null);
    private volatile @Nullable Thread thread;

    Load(Address address, Job job, boolean background) {
      this.address = address;
      this.job = job;
      this.background = background;
    }

    Outcome lead() {
      if (spec.timeout() == null) {
        run();
      } else {
        submit();
      }
      return requireNonNull(outcome());
    }

    void submit() {
      try {
        requireNonNullElseGet(spec.executor(), engine::loaders).execute(task);
      } catch (RejectedExecutionException e) {
        // The loader was not tried, so a refresh may be asked for again at once.
        end(Outcome.failed(job, e), !background);
      }
    }

    private void run() {
      thread = Thread.currentThread();
      try {
        Outcome outcome = job.run(() -> !result.isDone());
        end(
            outcome,
            outcome.entry() == null
                && (background || (outcome.failure() != null && !outcome.personal())));
      } catch (RuntimeException | Error e) {
        running.remove(address, this);
        result.completeExceptionally(e);
      }
    }

    Duration remaining() {
      return requireNonNullElse(spec.timeout(), WAIT_TIMEOUT)
          .minusNanos(System.nanoTime() - started);
    }

    /**
     * Waits for the result. Returns null if the load has no timeout and has run for over {@link
     * #WAIT_TIMEOUT}.
     */
    @Nullable Outcome outcome() {
      try {
        return Uninterruptibles.getUninterruptibly(result, remaining());
      } catch (ExecutionException e) {
        Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
        throw new CompletionException(e);
      } catch (TimeoutException e) {
        timeOut();
        return result.getNow(null);
      }
    }

    void timeOut() {
      if (spec.timeout() == null) {
        running.remove(address, this);
        return;
      }
      var late =
          new TimeoutException(
              "The loader of " + spec.name() + " took over " + spec.timeout().toMillis() + " ms.");
      if (end(Outcome.failed(job, new CompletionException(late)), true)) {
        task.cancel(true);
      }
    }

    /**
     * Sets the outcome, unless there is one already, and tells whether it did. A late load races
     * with its timeout here.
     */
    @CanIgnoreReturnValue
    private synchronized boolean end(Outcome outcome, boolean rest) {
      if (result.isDone()) {
        return false;
      } else if (rest && spec.staleMillis() > 0) {
        resting.put(address, engine.now() + spec.retryAfter().toMillis());
        if (outcome.failure() != null) {
          engine.warn(
              "The loader of "
                  + spec.name()
                  + " failed with "
                  + Throwables.getRootCause(outcome.failure()).getClass().getName()
                  + ". Callers get the last good value while there is one.");
        }
      } else if (outcome.entry() != null) {
        resting.invalidate(address);
      }
      running.remove(address, this);
      return result.complete(outcome);
    }
  }
}
