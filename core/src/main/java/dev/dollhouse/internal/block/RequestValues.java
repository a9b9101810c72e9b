package dev.dollhouse.internal.block;

import dev.dollhouse.internal.purge.PurgeLogReplica;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Store;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values that one request has got from value caches. The request gets the same object each time
 * that it asks for a key.
 */
public final class RequestValues {
  private static final int MAX_VALUES = 100_000;

  private final RequestState state;
  private final Map<Store.Address, Use> uses = new HashMap<>();

  /**
   * A value as one request has it.
   *
   * @param entry null if it cannot be stored, and so neither can what is rendered from it
   * @param goodUntil how long a render may keep showing it, in milliseconds since the epoch
   */
  public record Use(@Nullable Object value, @Nullable Entry entry, long goodUntil) {
    KnownTags asRead() {
      return entry == null ? KnownTags.UNSTORABLE : new KnownTags(entry.stamp().tags(), goodUntil);
    }
  }

  RequestValues(RequestState state) {
    this.state = state;
  }

  public @Nullable Use get(Store.Address address) {
    return uses.get(address);
  }

  /** Remembers a value, and makes the render in progress depend on it. */
  public void give(Store.Address address, Use use) {
    if (uses.size() < MAX_VALUES || uses.containsKey(address)) {
      uses.put(address, use);
    }
    RenderRecorder reads = state.recording();
    Entry entry = use.entry;
    if (reads != null && entry == null) {
      reads.refuse(NotCached.NOTHING_TO_FIX);
    } else if (reads != null && entry != null) {
      Stamp stamp = entry.stamp();
      reads.dependOn(
          Dependencies.onData(
              stamp.tags(), use.goodUntil, entry.lifetime().keepUntil(), stamp.began()));
    }
  }

  /**
   * Makes the render in progress depend on a value that failed to load, since it may show a
   * fallback instead.
   */
  public void dependOnMissing(List<String> tags, long until) {
    RenderRecorder reads = state.recording();
    if (reads != null) {
      reads.dependOn(Dependencies.onData(tags, until, Long.MAX_VALUE, Long.MAX_VALUE));
    }
  }

  /**
   * Adds the tags of all the values so far.
   *
   * @return how long they may be shown, in milliseconds since the epoch
   */
  public long addTagsTo(Collection<String> tags) {
    KnownTags known = KnownTags.of(uses.values().stream().map(Use::asRead).toList());
    known.addTagsTo(tags);
    return known.freshUntil();
  }

  /** Forgets what a purge by this request has made invalid. */
  void dropPurged(PurgeLogReplica replica) {
    uses.values()
        .removeIf(use -> use.entry == null || !replica.holds(use.entry.stamp(), Stamp.LONG_AGO));
  }
}
