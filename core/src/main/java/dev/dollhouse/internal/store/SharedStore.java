package dev.dollhouse.internal.store;

import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.purge.NodeStore;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.ScheduleStore;
import dev.dollhouse.internal.purge.Sharing;
import dev.dollhouse.spi.RemoteStore;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A store that nodes share: a {@link MemoryStore}, called the near cache, in front of a {@link
 * Backend}.
 *
 * <p>It keeps the server's troubles away from requests. A read runs on a {@link Bulkhead}'s thread,
 * within the request's {@link Budget}, and only a few reads may wait. After a failure, no request
 * reads until a probe in the background has succeeded. Writes go through the {@link WriteQueue},
 * and no request waits for them.
 */
public final class SharedStore implements Store {
  private static final int MAX_WAITING = 64;
  private static final Duration POLL_TIMEOUT = Duration.ofSeconds(5);

  private final MemoryStore near;
  private final Backend backend;
  private final Bulkhead reading;
  private final Bulkhead polling;
  private final CircuitBreaker reads;
  private final CircuitBreaker polls;
  private final Auditor auditor;
  private final Records records;
  final WriteQueue writeQueue;

  public SharedStore(MemoryStore near, Backend backend, InstantSource clock) {
    RemoteStore store = backend.store();
    this.near = near;
    this.backend = backend;
    this.reading = new Bulkhead("reader", store.maxReaders(), MAX_WAITING, store.isInterruptible());
    // The purge log and a CDN each have a thread that polls.
    this.polling = new Bulkhead("poller", 2, 2, store.isInterruptible());
    this.reads =
        new CircuitBreaker("read from", "what this node does not hold is rendered", backend);
    this.polls =
        new CircuitBreaker(
            "follow the purges in", "entries last one second, and purges are retried", backend);
    this.auditor = new Auditor(backend, Auditor.DEFAULT_SAMPLE, Auditor.DEFAULT_RATE);
    this.writeQueue = new WriteQueue(backend, clock);
    this.records = new Records(backend, reading, reads, writeQueue, this::readWithin);
  }

  @Override
  public @Nullable Entry getLocal(Key key, long now) {
    return near.getLocal(key, now);
  }

  @Override
  public void putLocal(Entry entry, long now) {
    near.putLocal(entry, now);
  }

  @Override
  public void putRemote(Entry entry) {
    writeQueue.offer(entry);
  }

  @Override
  public @Nullable Entry[] getRemote(
      String block, List<Address> addresses, long now, Budget budget) {
    @Nullable Entry[] entries = new Entry[addresses.size()];
    if (addresses.isEmpty() || budget.next().isZero()) {
      return entries;
    } else if (reads.isOpen()) {
      probe(block, addresses.get(0));
      return entries;
    }
    byte[][] hashes = new byte[entries.length][];
    List<String> keys = new ArrayList<>(entries.length);
    String prefix = backend.keys().prefixOf(block);
    for (int i = 0; i < hashes.length; i++) {
      hashes[i] = addresses.get(i).key().strongHash();
      keys.add(prefix + Key.hex(hashes[i]));
    }
    List<byte @Nullable []> found = readWithin(budget, keys);
    for (int i = 0; i < found.size(); i++) {
      byte[] bytes = found.get(i);
      Entry entry =
          bytes == null ? null : EntryFormat.decode(bytes, block, addresses.get(i), hashes[i]);
      entries[i] = entry != null && now < entry.lifetime().keepUntil() ? entry : null;
    }
    return entries;
  }

  private List<byte @Nullable []> readWithin(Budget budget, List<String> keys) {
    Duration timeout = budget.next();
    long start = System.nanoTime();
    try {
      List<byte @Nullable []> found = reading.call(() -> backend.getAll(keys), timeout);
      budget.spend(System.nanoTime() - start, true);
      return found;
    } catch (ExecutionException | TimeoutException | RejectedExecutionException e) {
      budget.spend(0, false);
      // A timeout that the request's budget cut short, or a full queue, does not show that the
      // server is failing.
      if (e instanceof ExecutionException
          || (e instanceof TimeoutException && timeout.equals(Budget.CALL))) {
        reads.failed(e);
      }
      return List.of();
    }
  }

  private void probe(String block, Address address) {
    if (!reads.claimRetry()) {
      return;
    }
    try {
      reading.start(
          () -> {
            try {
              long start = System.nanoTime();
              backend.getAll(List.of(backend.keys().of(block, address.key().toString())));
              if (System.nanoTime() - start < Budget.CALL.toNanos()) {
                reads.succeeded();
              }
            } catch (Exception | Error e) {
              reads.failed(e);
            }
          });
    } catch (RejectedExecutionException e) {
      reads.failed(e);
    }
  }

  @Override
  public Slice exchange(Position known, Collection<Purge> adding) {
    records.tick();
    return poll(() -> backend.log().exchange(known, adding));
  }

  @Override
  public Records records() {
    return records;
  }

  @Override
  public Sharing sharing() {
    return new Sharing(scheduleStore(), new Nodes(), backend.store().pollInterval());
  }

  private ScheduleStore scheduleStore() {
    return (version, adding, removing, now) ->
        poll(() -> Optional.ofNullable(backend.log().revise(version, adding, removing, now)))
            .orElse(null);
  }

  private <T> T poll(Supplier<T> call) {
    try {
      return polling.call(call, POLL_TIMEOUT);
    } catch (ExecutionException | TimeoutException | RejectedExecutionException e) {
      polls.failed(e);
      throw new IllegalStateException("The purge log is out of reach.", e);
    }
  }

  @Override
  public Optional<String> risk() {
    try {
      return polls.isOpen()
          ? Optional.empty()
          : reading.call(backend.store()::risk, Duration.ofSeconds(1));
    } catch (ExecutionException | TimeoutException | RejectedExecutionException e) {
      return Optional.empty();
    }
  }

  @Override
  public boolean flush(Duration timeout) {
    return writeQueue.flush(timeout);
  }

  @Override
  public long failures() {
    return reads.failures() + polls.failures() + writeQueue.failures();
  }

  @Override
  public List<ShardSample> sample(long now) {
    return auditor.sample();
  }

  @Override
  public long delete(String block, long now) {
    // Queued entries would otherwise be written after the deletion has passed their keys.
    writeQueue.flush(Duration.ofSeconds(2));
    Set<String> onlyHere = new HashSet<>();
    near.drop(block, now).forEach(key -> onlyHere.add(key.toString()));
    long shared = auditor.delete(block, onlyHere::remove);
    return shared + onlyHere.size();
  }

  @Override
  public MemoryStore near() {
    return near;
  }

  @Override
  public void forget() {
    near.forget();
  }

  @Override
  public void close() {
    writeQueue.close();
    auditor.close();
    reading.close();
    polling.close();
    backend.close();
    near.close();
  }

  private final class Nodes implements NodeStore {
    @Override
    public List<byte @Nullable []> getAll(List<String> names) {
      return poll(() -> backend.getAll(names.stream().map(backend.keys()::node).toList()));
    }

    @Override
    public boolean replace(String name, byte @Nullable [] expected, byte[] value, Duration ttl) {
      boolean done = poll(() -> backend.replace(backend.keys().node(name), expected, value, ttl));
      if (done) {
        // The heartbeat is the last call of a poll, so only now is the whole poll known to work.
        polls.succeeded();
      }
      return done;
    }
  }
}
