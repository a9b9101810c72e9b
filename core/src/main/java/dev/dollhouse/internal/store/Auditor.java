package dev.dollhouse.internal.store;

import com.google.common.util.concurrent.RateLimiter;
import dev.dollhouse.spi.Shard;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Samples or deletes a shared store's keys for the audit. All walks together keep to one rate. They
 * run on a thread of their own, so they hold up no read or poll. A failure is an {@link
 * IllegalStateException} whose message holds no password.
 */
public final class Auditor implements AutoCloseable {
  public static final int DEFAULT_SAMPLE = 10_000;
  public static final int DEFAULT_RATE = 10_000;

  private static final int MAX_STEP = 250;
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  private final Backend backend;
  private final Bulkhead bulkhead;
  private final int sample;
  private final int rate;
  private final RateLimiter pace;

  /** Measures at most {@code sample} keys, and looks at {@code rate} keys a second. */
  public Auditor(Backend backend, int sample, int rate) {
    this.backend = backend;
    this.bulkhead = new Bulkhead("audit", 1, 8, backend.store().isInterruptible());
    this.sample = sample;
    this.rate = rate;
    this.pace = RateLimiter.create(rate);
  }

  /** Samples each shard in proportion to its size. A slow server gives a smaller sample. */
  public List<ShardSample> sample() {
    List<Shard> shards = shards();
    List<Long> sizes = shards.stream().map(shard -> call(shard::size)).toList();
    double total = Math.max(1, sizes.stream().mapToLong(Long::longValue).sum());
    List<ShardSample> samples = new ArrayList<>();
    for (int i = 0; i < shards.size(); i++) {
      long size = sizes.get(i);
      long share = total <= sample ? sample : (long) (sample * (size / total));
      samples.add(sample(shards.get(i), size, (int) Math.max(1, share)));
    }
    return samples;
  }

  private ShardSample sample(Shard shard, long size, int wanted) {
    long deadline = deadline(2L * wanted, TIMEOUT);
    List<Measure> found = new ArrayList<>();
    String cursor = Shard.START;
    while (cursor != null && found.size() < wanted && System.nanoTime() - deadline < 0) {
      String from = cursor;
      int step = awaitStep(wanted - found.size());
      Shard.Page<Shard.Usage> page = call(() -> shard.measure(from, step));
      page.items().forEach(usage -> found.add(Measure.of(usage, backend.keys().namespace())));
      cursor = page.next();
    }
    return new ShardSample(
        cursor == null ? found.size() : Math.max(size, found.size()),
        found.subList(0, Math.min(wanted, found.size())));
  }

  /**
   * Deletes a block's entries, passes each one's id to the consumer, and returns how many there
   * were.
   *
   * @param block the block's {@link Entry#label}
   */
  public long delete(String block, Consumer<String> deleted) {
    long count = 0;
    for (Shard shard : shards()) {
      long deadline = deadline(10 * call(shard::size), Duration.ofMinutes(1));
      for (String cursor = Shard.START; cursor != null; ) {
        if (System.nanoTime() - deadline >= 0) {
          throw failure(
              "it is too slow, or grows too fast. " + count + " entries are deleted; try again.");
        }
        String from = cursor;
        int step = awaitStep(MAX_STEP);
        Shard.Page<String> page =
            call(() -> shard.delete(backend.keys().prefixOf(block), from, step));
        for (String key : page.items()) {
          if (!StoreKeys.isPart(key)) {
            deleted.accept(StoreKeys.idOf(key));
            count++;
          }
        }
        cursor = page.next();
      }
    }
    return count;
  }

  private List<Shard> shards() {
    List<Shard> shards = call(backend.store()::shards);
    if (shards.isEmpty()) {
      throw failure(
          "this kind of store cannot list its keys. Use the server's own tools to see what fills it. A block's entries end with their ttl, or with a purge of its name.");
    }
    return shards;
  }

  private long deadline(long keys, Duration slack) {
    return System.nanoTime() + slack.plusMillis(keys * 1000 / rate).toNanos();
  }

  /** Waits until the rate allows another step, and returns how many keys it may take. */
  private int awaitStep(int wanted) {
    if (Thread.currentThread().isInterrupted()) {
      throw failure("the thread was interrupted.");
    }
    int step = Math.min(wanted, Math.min(MAX_STEP, Math.max(1, rate / 10)));
    pace.acquire(step);
    return step;
  }

  @SuppressWarnings("UnusedException") // A driver's exception may quote a password.
  private <T> T call(Supplier<T> call) {
    try {
      return bulkhead.call(call, TIMEOUT);
    } catch (ExecutionException | TimeoutException e) {
      throw failure(Bulkhead.explain(e, backend));
    } catch (RejectedExecutionException e) {
      throw failure("the cache is closed, or too many audits are running.");
    }
  }

  private static IllegalStateException failure(String causeAndFix) {
    return new IllegalStateException("Cannot audit dollhouse.store: " + causeAndFix);
  }

  /** Ends its thread, and leaves the backend open. */
  @Override
  public void close() {
    bulkhead.close();
  }
}
