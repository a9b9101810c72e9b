package dev.dollhouse.internal.store;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.purge.RepeatingThread;
import dev.dollhouse.spi.RemoteStore;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes entries to a shared store in batches, on a thread of its own, so that no request waits.
 * The same thread does the store's housekeeping.
 */
final class WriteQueue {

  private static final int MAX_BATCH_BYTES = 1 << 20;
  private static final int MAX_BATCH_ROWS = 500;
  private static final int TASK_BYTES = 1 << 10;
  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final Duration LAST_WAIT = Duration.ofSeconds(2);
  private static final long TIDY_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final Backend backend;
  private final InstantSource clock;
  private final Bulkhead bulkhead;
  private final CircuitBreaker writes;
  private final CircuitBreaker sweeps;
  private final BlockingQueue<Job> queue = new LinkedBlockingQueue<>();
  private final AtomicLong queuedBytes = new AtomicLong();
  private final Thread thread = new RepeatingThread("dollhouse-writes", this::step);
  private long tidyAt = System.nanoTime() + TIDY_NANOS;
  private volatile boolean closed;

  private sealed interface Job {}

  private record Write(Entry entry, int weight) implements Job {}

  private record Task(Runnable calls) implements Job {}

  private record Flush(CountDownLatch done) implements Job {}

  WriteQueue(Backend backend, InstantSource clock) {
    this.backend = backend;
    this.clock = clock;
    this.bulkhead = new Bulkhead("writer", 2, 1, backend.store().isInterruptible());
    this.writes = new CircuitBreaker("write to", "each node keeps new entries to itself", backend);
    this.sweeps = new CircuitBreaker("tidy", "old records stay there", backend);

    thread.start();
  }

  /** Queues an entry, or drops it if the queue is full. */
  void offer(Entry entry) {
    int weight = entry.weight();
    enqueue(new Write(entry, weight), weight);
  }

  /** Queues calls to make after the entries so far, or drops them if the queue is full. */
  void offer(Runnable calls) {
    enqueue(new Task(calls), TASK_BYTES);
  }

  private void enqueue(Job job, int weight) {
    if (queuedBytes.addAndGet(weight) <= MemoryLimit.ofWriteQueue()) {
      queue.add(job);
    } else {
      queuedBytes.addAndGet(-weight);
    }
  }

  boolean isFailing() {
    return writes.isOpen();
  }

  boolean flush(Duration timeout) {
    var done = new CountDownLatch(1);
    queue.add(new Flush(done));
    return Uninterruptibles.awaitUninterruptibly(done, timeout) && !writes.isOpen();
  }

  long failures() {
    return writes.failures() + sweeps.failures();
  }

  /**
   * Writes a batch, and tidies the store if that is due. Returns false when the thread should end.
   */
  private boolean step() {
    try {
      send(queue.poll(tidyAt - System.nanoTime(), TimeUnit.NANOSECONDS));
    } catch (InterruptedException e) {
      return !closed;
    }
    if (System.nanoTime() - tidyAt >= 0 && !closed) {
      tidyAt = System.nanoTime() + TIDY_NANOS;
      tidyAt = tidy() ? System.nanoTime() : tidyAt;
    }
    return !closed;
  }

  private void send(@Nullable Job first) {
    List<Entry> batch = new ArrayList<>();
    long bytes = 0;
    Job job = first;
    while (job instanceof Write write) {
      batch.add(write.entry);
      bytes += write.weight;
      job = bytes < MAX_BATCH_BYTES && batch.size() < MAX_BATCH_ROWS ? queue.poll() : null;
    }
    try {
      if (!batch.isEmpty() && (!writes.isOpen() || writes.claimRetry())) {
        attempt(writes, () -> write(batch));
      }
    } finally {
      queuedBytes.addAndGet(-bytes);
    }
    if (job instanceof Flush flush) {
      flush.done.countDown();
    } else if (job instanceof Task task) {
      queuedBytes.addAndGet(-TASK_BYTES);
      if (!writes.isOpen()) {
        attempt(
            writes,
            () -> {
              task.calls.run();
              return true;
            });
      }
    }
  }

  private boolean write(List<Entry> batch) {
    // Each key is written once, and every node writes in the same order, so that a database does
    // not deadlock.
    SortedMap<String, RemoteStore.Write> rows = new TreeMap<>();
    long now = clock.millis();
    for (Entry entry : batch) {
      byte[] content = EntryFormat.encode(entry);
      long expiresAt = entry.lifetime().keepUntil();
      if (content != null && expiresAt > now) {
        String id = entry.key().toString();
        String key = backend.keys().of(entry.block(), id);
        rows.put(id, new RemoteStore.Write(key, content, Duration.ofMillis(expiresAt - now)));
      }
    }
    backend.putAll(List.copyOf(rows.values()));
    return true;
  }

  /** Does a bounded amount of housekeeping, and tells whether there is more to do. */
  boolean tidy() {
    return attempt(sweeps, () -> backend.log().tidy() || backend.store().sweep());
  }

  @CanIgnoreReturnValue
  private boolean attempt(CircuitBreaker breaker, Supplier<Boolean> call) {
    try {
      boolean result = bulkhead.call(call, TIMEOUT);
      breaker.succeeded();
      return result;
    } catch (ExecutionException | TimeoutException | RejectedExecutionException e) {
      if (!closed) {
        breaker.failed(e);
      }
      return false;
    }
  }

  void close() {
    flush(LAST_WAIT);
    closed = true;
    queue.clear();
    bulkhead.close();
    thread.interrupt();
    Uninterruptibles.joinUninterruptibly(thread, LAST_WAIT);
  }
}
