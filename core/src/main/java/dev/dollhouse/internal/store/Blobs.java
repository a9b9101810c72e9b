package dev.dollhouse.internal.store;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.primitives.Bytes;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.spi.RemoteStore;
import dev.dollhouse.spi.RemoteStore.Write;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps bytes of any length in parts that fit a store, and reads them whole or not at all. */
final class Blobs {
  private final RemoteStore store;
  private final int partSize;

  Blobs(RemoteStore store, int partSize) {
    this.store = store;
    this.partSize = partSize;
  }

  Blob write(String owner, byte[] bytes, Duration ttl) {
    int parts = 1 + (bytes.length - 1) / partSize;
    var blob = new Blob(owner, Position.newGeneration(), parts, Checksums.of(bytes));
    List<Write> writes = new ArrayList<>();
    for (String key : blob.keys()) {
      int from = writes.size() * partSize;
      int to = from + Math.min(partSize, bytes.length - from);
      writes.add(new Write(key, Arrays.copyOfRange(bytes, from, to), ttl));
    }
    store.putAll(writes);
    return blob;
  }

  /** Reads in one call, with null for each blob of which a part is missing or damaged. */
  List<byte @Nullable []> readAll(List<Blob> blobs) {
    List<byte @Nullable []> parts =
        getAll(blobs.stream().flatMap(blob -> blob.keys().stream()).toList());
    List<byte @Nullable []> wholes = new ArrayList<>();
    int from = 0;
    for (Blob blob : blobs) {
      List<byte @Nullable []> own = parts.subList(from, from + blob.parts());
      byte[] whole = own.contains(null) ? null : Bytes.concat(own.toArray(byte[][]::new));
      wholes.add(whole != null && Checksums.of(whole) == blob.checksum() ? whole : null);
      from += blob.parts();
    }
    return wholes;
  }

  /** Reads values without following references to blobs, into a new mutable list. */
  List<byte @Nullable []> getAll(List<String> keys) {
    if (keys.isEmpty()) {
      return new ArrayList<>();
    }
    List<byte @Nullable []> values = new ArrayList<>(store.getAll(keys));
    checkState(
        values.size() == keys.size(),
        "getAll returned %s values for %s keys, and must return a value or null for each",
        values.size(),
        keys.size());
    return values;
  }

  /**
   * Frees blobs. A store need not be able to delete, so each part is overwritten with a byte that
   * expires in a second.
   */
  void discard(List<Blob> blobs) {
    if (!blobs.isEmpty()) {
      store.putAll(
          blobs.stream()
              .flatMap(blob -> blob.keys().stream())
              .map(key -> new Write(key, new byte[1], Duration.ofSeconds(1)))
              .toList());
    }
  }
}
