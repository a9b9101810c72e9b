package dev.dollhouse.internal.block;

import dev.dollhouse.internal.block.SeenKeys.Event;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Share;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides which entries of one block, page rule or value cache are stored, and which of those go to
 * the shared store. It keeps a block with endless keys, as under a crawler, from crowding out the
 * others. Thread-safe.
 */
public final class Admission {
  /** How many repeated fetches earn room for one more entry in the shared store. */
  private static final int FETCHES_PER_ENTRY = 4;

  private static final long MIN_SHARED_BYTES = 8 << 20;

  /** The block's share of the memory for entries in this process. */
  public final Share entries = new Share();

  /** The block's share of the memory for read trees. */
  final Share reads = new Share();

  private final SharedQuota quota = new SharedQuota();
  private final Engine engine;
  private final String place;

  /**
   * Starts with nothing stored.
   *
   * @param place how messages name the block
   */
  public Admission(Engine engine, String place) {
    this.engine = engine;
    this.place = place;
  }

  /**
   * Tells whether to store a new entry. If the block is seldom reused, its key must have come
   * before.
   */
  public boolean admits(Entry entry, @Nullable RequestState state) {
    boolean cameBefore = !engine.seenKeys.add(entry.key(), Event.WANTED);
    return admitsNewKeys(state)
        || cameBefore
        || engine.store.getLocal(entry.key(), engine.now()) != null;
  }

  /**
   * Notes that a request waits for another's render or load of a key. That counts as the key coming
   * a second time.
   */
  public void awaited(Key key) {
    engine.seenKeys.add(key, Event.WANTED);
  }

  /**
   * Tells whether keys are stored the first time that they come. A yes holds for the rest of the
   * request. Otherwise a long loop would look seldom reused during its first render, when none of
   * its entries can have been read yet.
   */
  private boolean admitsNewKeys(@Nullable RequestState state) {
    if (state != null && state.noted().contains(this)) {
      return true;
    }
    boolean admits = !entries.isSeldomReused(engine.settings().memory().bytes());
    if (admits && state != null) {
      state.noted().add(this);
    }
    return admits;
  }

  /** Tells whether an entry may go to the shared store, and if so counts it as being there. */
  public boolean shares(Entry entry) {
    if (!engine.mayShare(entry)) {
      return false;
    } else if (engine.seenKeys.has(entry.key(), Event.SHARED)) {
      return true;
    }
    long limit = Math.max(MIN_SHARED_BYTES, engine.settings().memory().bytes());
    if (!quota.take(entry, limit, engine.now())) {
      engine.warnings.onceInReport(
          List.of(place, SharedQuota.class),
          () ->
              place
                  + " has filled its part of the shared store, so each node keeps its new entries to itself until older"
                  + " ones expire. Give it fewer keys or a shorter TTL, or raise dollhouse.max-memory.");
      return false;
    }
    engine.seenKeys.add(entry.key(), Event.SHARED);
    return true;
  }

  /**
   * Keeps an entry from the shared store in this process. If this node has fetched its key before,
   * the block has more useful entries than fit here, so it may share more.
   */
  public void keepFetched(Entry entry, long now) {
    if (!engine.seenKeys.add(entry.key(), Event.FETCHED)) {
      quota.extend(entry, entry.weight() / FETCHES_PER_ENTRY, now);
    }
    engine.missClassifier.remember(entry);
    engine.store.putLocal(entry.countedIn(entries), now);
  }
}
