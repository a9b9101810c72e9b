package dev.dollhouse.internal.block;

import static dev.dollhouse.internal.key.Log.log;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.hash.HashCode;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.internal.read.Members;
import dev.dollhouse.internal.read.Publication;
import dev.dollhouse.internal.read.PublishedReads;
import dev.dollhouse.internal.read.PublishedReads.Fact;
import dev.dollhouse.internal.read.PublishedReads.Item;
import dev.dollhouse.internal.read.PublishedReplay;
import dev.dollhouse.internal.store.Backend;
import dev.dollhouse.internal.store.Budget;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.ObjectFormat;
import dev.dollhouse.internal.store.Records;
import dev.dollhouse.internal.store.Segment;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Shares one block's {@link PublishedReads} between nodes, through one record in the store. With
 * them, a node can hit the entries of a block that it has never rendered. Thread-safe.
 *
 * <p>The record says which methods to call, so it is signed. The secret is made from the release
 * and the block's source, neither of which the store holds. A guest page's record can call no
 * method. A record that is lost, damaged or from other code costs a render.
 *
 * <p>Reads and writes of the record each have a {@link TransferLimit}, so the newest paths can be
 * shared some seconds late.
 */
final class ReadSharing implements PublishedReplay.Host {
  private static final int SIGNATURE_BYTES = 32;
  private static final int MAX_PENDING = 2000;
  private static final int MAX_ATTEMPTS = 3;
  private static final long REQUEUE_NANOS = TimeUnit.SECONDS.toNanos(1);

  /**
   * What a {@linkplain #fetch guess} is charged against its limit. That allows 16 at once, and then
   * two a second.
   */
  private static final int GUESS_BYTES = 64 << 10;

  /** How long after reading the record a render takes for granted that the store still has it. */
  private static final long TRUSTED_NANOS = TimeUnit.SECONDS.toNanos(10);

  private final Block block;
  private final Engine engine;
  private final Records records;
  private final String key;
  private final HashFunction signer;
  private final TransferLimit fetches = new TransferLimit();
  private final TransferLimit guesses = new TransferLimit();
  private final TransferLimit writes = new TransferLimit();
  private final Map<Object, Item> pending = new LinkedHashMap<>();

  /** The items that a write has taken from {@link #pending}, until it ends. */
  private List<Item> writing = List.of();

  private final BooleanSupplier retry = this::queueWhenDue;
  private long queuedAt;

  /**
   * The record as this node last saw it.
   *
   * @param generation that of the purge log, which changes when the store loses its records
   */
  record Copy(PublishedReads reads, HashCode signature, int bytes, long seenAt, long generation) {}

  /** The facts about a block, beside the inputs that it is narrowed by. */
  private enum Has {
    HOLES
  }

  private record LibraryCode(String className) {}

  ReadSharing(Block block, Records records) {
    this.block = block;
    this.engine = block.engine;
    this.records = records;
    this.key = records.keyOf(Records.READS, block.id.toString());
    this.signer =
        Hashing.hmacSha256(Key.digestOf(List.of("secret", block.id.toString())).strongHash());
  }

  /**
   * Returns the cache for all blocks' copies. A decoded copy takes about four times the bytes of
   * its record.
   */
  static Cache<ReadSharing, Copy> newCopies(long maxBytes) {
    return Caffeine.newBuilder()
        .executor(Runnable::run)
        .maximumWeight(maxBytes)
        .weigher((ReadSharing block, Copy copy) -> 500 + 4 * copy.bytes)
        .build();
  }

  /** Returns what this node has of the record, without asking the store. */
  PublishedReads known() {
    Copy copy = engine.publishedReads.getIfPresent(this);
    return copy == null ? PublishedReads.EMPTY : copy.reads;
  }

  /**
   * Reads the record, and tells whether it has changed.
   *
   * @param isGuess whether this node's own reads already gave a complete key. The record then
   *     seldom helps, so such fetches have a tighter limit.
   */
  boolean fetch(Budget budget, boolean isGuess) {
    if (!fetches.isDue() || (isGuess && !guesses.isDue())) {
      return false;
    }
    guesses.spend(isGuess ? GUESS_BYTES : 0);
    Copy before = engine.publishedReads.getIfPresent(this);
    byte[] bytes = records.get(key, budget);
    if (bytes == null) {
      return false;
    }
    fetches.spend(bytes.length);
    PublishedReads reads = adopt(bytes);
    return !reads.isEmpty() && (before == null || reads != before.reads);
  }

  @CanIgnoreReturnValue
  private PublishedReads adopt(byte[] bytes) {
    Copy before = engine.publishedReads.getIfPresent(this);
    HashCode signature = signer.hashBytes(bytes, 0, Math.max(0, bytes.length - SIGNATURE_BYTES));
    PublishedReads reads =
        before != null && before.signature.equals(signature)
            ? before.reads
            : decode(bytes, signature);
    engine.publishedReads.put(
        this, new Copy(reads, signature, bytes.length, System.nanoTime(), generation()));
    return reads;
  }

  private PublishedReads decode(byte[] bytes, HashCode signature) {
    int end = bytes.length - SIGNATURE_BYTES;
    if (end <= 0
        || !signature.equals(HashCode.fromBytes(Arrays.copyOfRange(bytes, end, bytes.length)))) {
      return PublishedReads.EMPTY;
    }
    try {
      PublishedReads reads = PublishedReads.decode(ByteBuffer.wrap(bytes, 0, end));
      reads.all(Fact.class).forEach(fact -> learn(fact.id()));
      return reads;
    } catch (RuntimeException e) {
      log.debug("The published reads of {} are from other code.", block.spec.place(), e);
      return PublishedReads.EMPTY;
    }
  }

  private void learn(Object fact) {
    if (fact == Has.HOLES) {
      block.hasHoles = true;
    } else if (fact instanceof Input input) {
      block.narrowing.add(Set.of(input));
    } else if (fact instanceof LibraryCode code) {
      try {
        engine.environment().addCode(ObjectFormat.classNamed(code.className));
      } catch (ClassNotFoundException e) {
        // The keys of skipped work then differ until this node has run that code itself.
      }
    }
  }

  private long generation() {
    return engine.replica.position().generation();
  }

  /**
   * Publishes the reads that lead to a render's entry. The entry must have been queued for the
   * store.
   */
  void publish(BlockRender render, Entry entry) {
    Copy copy = engine.publishedReads.getIfPresent(this);
    boolean trusted =
        copy != null
            && copy.generation == generation()
            && System.nanoTime() - copy.seenAt < TRUSTED_NANOS;
    // Taken first, so that an item whose write ends now is in one or the other.
    List<Item> unwritten = unwritten();
    var news = new Publication(known(), unwritten, trusted, entry, engine.now());
    ReadRecorder reads = render.recorder().reads();
    try {
      news.addRender(block.reads, reads.trace(), render.key, reads.source());
    } catch (RuntimeException e) {
      log.debug("A read of {} cannot leave this node.", block.spec.place(), e);
      return;
    }
    if (news.constants()
        .anyMatch(text -> render.state.holdsSecret(List.of(new Segment.Text(text))))) {
      return;
    } else if (entry.segments().stream().anyMatch(Segment.Hole.class::isInstance)) {
      news.addFact(Has.HOLES);
    }
    block.narrowing.inputs().forEach(news::addFact);
    engine.environment().addedCode().forEach(name -> news.addFact(new LibraryCode(name)));
    if (!news.items().isEmpty() && addPending(news.items()) && queueWhenDue()) {
      records.repeat(retry);
    }
  }

  /**
   * Adds items for the next write, and tells whether to queue one. A write that is queued already
   * takes them along. After a second it may have been dropped, so another is queued.
   */
  private synchronized boolean addPending(List<Item> items) {
    long now = System.nanoTime();
    boolean needsWrite = pending.isEmpty() || now - queuedAt > REQUEUE_NANOS;
    queuedAt = needsWrite ? now : queuedAt;
    if (pending.size() < MAX_PENDING) {
      items.forEach(item -> pending.put(item.id(), item));
    }
    return needsWrite;
  }

  private synchronized List<Item> takePending() {
    writing = List.copyOf(pending.values());
    pending.clear();
    return writing;
  }

  private synchronized void endWrite() {
    writing = List.of();
  }

  /** Returns the items that are on their way to the store, the oldest first. */
  private synchronized List<Item> unwritten() {
    return ImmutableList.copyOf(Iterables.concat(writing, pending.values()));
  }

  /**
   * Queues the write if the rate limit allows. Returns true if it does not, and this must be called
   * again.
   */
  private boolean queueWhenDue() {
    boolean due = writes.isDue();
    if (due) {
      records.callAfterWrites(this::write);
    }
    return !due;
  }

  private void write(Backend store) {
    try {
      merge(store, takePending());
    } finally {
      endWrite();
    }
  }

  /** Adds items to the record in the store. */
  private void merge(Backend store, List<Item> items) {
    for (int attempt = 0; attempt < MAX_ATTEMPTS && !items.isEmpty(); attempt++) {
      byte[] before = store.getAll(List.of(key)).get(0);
      long now = engine.now();
      PublishedReads merged = adopt(requireNonNullElse(before, new byte[0])).with(items, now);
      byte[] body = merged.encode();
      byte[] after = Bytes.concat(body, signer.hashBytes(body).asBytes());
      writes.spend(after.length);
      if (merged.isEmpty()) {
        return;
      } else if (store.replace(key, before, after, Duration.ofMillis(merged.until() - now))) {
        adopt(after);
        return;
      }
    }
  }

  @Override
  public Members members() {
    return engine.members();
  }

  @Override
  public boolean repeatsCalls() {
    return !block.spec.isPage();
  }

  @Override
  public BooleanSupplier stillHolds(Stamp stamp, long keepUntil) {
    return engine.stillHolds(stamp, keepUntil);
  }
}
