package dev.dollhouse.internal.store;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.dollhouse.internal.key.Log.log;

import com.google.common.collect.Range;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.spi.RemoteStore;
import dev.dollhouse.spi.RemoteStore.Write;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Wraps a {@link RemoteStore}, and adds values of any size and a purge log. Any call may block or
 * throw, so only {@link SharedStore}, {@link Records}, {@link WriteQueue} and {@link Auditor} make
 * calls, on their own threads.
 *
 * <p>A value that is too large for the store is first written in parts, as a {@link Blob}. Only
 * then does its key get a reference to the blob. So a reader sees one whole value or none.
 */
public final class Backend implements AutoCloseable {

  /** The first bytes of a value that is a reference to a blob. */
  private static final long MARK = 0xD011_B10B_9E37_79B9L;

  /** The head of a {@link ValueLog} must fit in one value. */
  private static final int MIN_VALUE_SIZE = 1 << 16;

  private static final Duration MAX_POLL_INTERVAL = Duration.ofMillis(200);
  private static final Duration LAST_WAIT = Duration.ofSeconds(2);

  private final RemoteStore store;
  private final boolean owned;
  private final StoreKeys keys;
  private final int maxValueSize;
  private final Blobs blobs;
  private final StoredLog storedLog;

  /**
   * Wraps a store, without contacting the server.
   *
   * @param owned whether closing this also closes the store
   */
  public Backend(RemoteStore store, boolean owned, StoreContext context) {
    this.store = store;
    this.owned = owned;
    this.keys = new StoreKeys(context.namespace());
    this.maxValueSize = store.maxValueSize();
    checkArgument(
        maxValueSize >= MIN_VALUE_SIZE
            && store.maxReaders() > 0
            && Range.openClosed(Duration.ZERO, MAX_POLL_INTERVAL).contains(store.pollInterval()),
        "%s cannot be used. Give it a maxValueSize() of 65,536 or more, a maxReaders() of 1 or more, and a pollInterval() above zero and of 200 ms at most.",
        store.getClass().getName());
    this.blobs = new Blobs(store, maxValueSize);
    this.storedLog =
        store
            .nativeLog(context.namespace())
            .<StoredLog>map(DelegatedLog::new)
            .orElseGet(() -> new ValueLog(store, blobs, keys.log(), context.clock()));
  }

  RemoteStore store() {
    return store;
  }

  StoreKeys keys() {
    return keys;
  }

  StoredLog log() {
    return storedLog;
  }

  /** Returns a value or null for each key. Large values take a second round trip. */
  public List<byte @Nullable []> getAll(List<String> names) {
    List<byte @Nullable []> values = blobs.getAll(names);
    Map<Integer, Blob> large = new LinkedHashMap<>();
    for (int i = 0; i < values.size(); i++) {
      Blob blob = referredTo(names.get(i), values.get(i));
      if (blob != null) {
        large.put(i, blob);
      }
    }
    if (!large.isEmpty()) {
      Iterator<byte @Nullable []> wholes = blobs.readAll(List.copyOf(large.values())).iterator();
      large.keySet().forEach(i -> values.set(i, wholes.next()));
    }
    return values;
  }

  void put(String key, byte[] value, Duration ttl) {
    store.put(key, fit(key, value, ttl), ttl);
  }

  void putAll(List<Write> writes) {
    if (!writes.isEmpty()) {
      store.putAll(
          writes.stream()
              .map(
                  each ->
                      new Write(each.key(), fit(each.key(), each.value(), each.ttl()), each.ttl()))
              .toList());
    }
  }

  /** Like {@link RemoteStore#replace}. A large value that has lost a part counts as absent. */
  @CanIgnoreReturnValue
  public boolean replace(String key, byte @Nullable [] expected, byte[] value, Duration ttl) {
    byte[] fitted = fit(key, value, ttl);
    if (maxValueSize == Integer.MAX_VALUE
        || (expected != null && expected.length <= maxValueSize)) {
      return store.replace(key, expected, fitted, ttl);
    } else if (expected == null && store.replace(key, null, fitted, ttl)) {
      return true;
    }
    byte[] stored = blobs.getAll(List.of(key)).get(0);
    Blob blob = referredTo(key, stored);
    return blob != null
        && Arrays.equals(expected, blobs.readAll(List.of(blob)).get(0))
        && store.replace(key, stored, fitted, ttl);
  }

  private byte[] fit(String key, byte[] value, Duration ttl) {
    if (value.length <= maxValueSize) {
      return value;
    }
    ByteArrayDataOutput reference = ByteStreams.newDataOutput();
    reference.writeLong(MARK);
    blobs.write(key, value, ttl).put(reference);
    return reference.toByteArray();
  }

  private static @Nullable Blob referredTo(String key, byte @Nullable [] value) {
    if (value == null || value.length != Long.BYTES + Blob.BYTES) {
      return null;
    }
    ByteBuffer in = ByteBuffer.wrap(value);
    return in.getLong() == MARK ? Blob.read(key, in) : null;
  }

  /** Says what went wrong and how to fix it, without any password. It never throws. */
  String explain(Throwable failure) {
    try {
      return Secrets.withoutPasswords(store.explain(failure));
    } catch (RuntimeException | Error e) {
      return failure.getClass().getName() + '.';
    }
  }

  /** Closes the store if it is owned, and waits only a moment if that hangs. */
  @Override
  public void close() {
    if (!owned) {
      return;
    }
    var closing = new Bulkhead("closer", 1, 1, store.isInterruptible());
    try {
      closing.call(
          () -> {
            store.close();
            return true;
          },
          LAST_WAIT);
    } catch (ExecutionException | TimeoutException e) {
      log.warn("Cannot close dollhouse.store: {}", Bulkhead.explain(e, this));
    } finally {
      closing.close();
    }
  }
}
