package dev.dollhouse.engine;

import dev.dollhouse.key.Key;
import dev.dollhouse.store.Entry;
import dev.dollhouse.store.Input;
import dev.dollhouse.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One block's entries: those in this process first, then those that other nodes have shared. It
 * hands out only entries that are right for the request. The visit must be muted.
 */
final class Shelf {
  private final Block block;
  private final Engine engine;

  /** The block's name as it appears in a shared store's keys. */
  final String label;

  /** Whether its narrowed entries may leave this node, since the author expects one a visitor. */
  private final boolean personal;

  Shelf(Block block) {
    this.block = block;
    this.engine = block.engine;
    this.label = Entry.label(block.spec.name());
    this.personal =
        block.spec.vary().contains(Input.USER) || block.spec.vary().contains(Input.SESSION);
  }

  @Contract("null, _ -> false")
  static boolean isFresh(@Nullable Entry entry, long now) {
    return entry != null && now < entry.lifetime().freshUntil();
  }

  /** Returns the entry that this process holds, which may be stale. */
  @Nullable Entry near(Slot slot, Visit visit, Scope scope, long now) {
    return near(slot, visit, scope, now, engine.follower.horizon());
  }

  private @Nullable Entry near(Slot slot, Visit visit, Scope scope, long now, long horizon) {
    return slot.key() == null
        ? null
        : usable(engine.store.read(slot.key(), now), slot, visit, scope, horizon);
  }

  /** Returns the best entry that any node has, which may be stale. */
  @Nullable Entry find(Slot slot, Visit visit, Scope scope, long now) {
    Entry near = near(slot, visit, scope, now);
    if (isFresh(near, now) || !isShared(slot)) {
      return near;
    }
    @Nullable Entry[] entries = {near};
    fetch(new Slot[] {slot}, visit, List.of(scope), now, entries);
    return entries[0];
  }

  /** Returns the fresh entries of a loop's items, with at most one round trip. */
  @Nullable Entry[] findAll(Learned known, Visit visit, List<? extends Scope> items) {
    Slot[] slots = Keying.slots(block, known, visit, items);
    long now = engine.now();
    long horizon = engine.follower.horizon();
    @Nullable Entry[] entries = new Entry[slots.length];
    boolean complete = true;
    for (int i = 0; i < slots.length; i++) {
      entries[i] = near(slots[i], visit, items.get(i), now, horizon);
      complete &= isFresh(entries[i], now);
    }
    if (!complete) {
      fetch(slots, visit, items, now, entries);
      for (int i = 0; i < slots.length; i++) {
        entries[i] = isFresh(entries[i], now) ? entries[i] : null;
      }
    }
    return entries;
  }

  /** Replaces each entry that is not fresh with a better one from the shared store. */
  private void fetch(
      Slot[] slots,
      Visit visit,
      List<? extends Scope> scopes,
      long now,
      @Nullable Entry[] entries) {
    if (!engine.isSharing()) {
      return;
    }
    List<Store.Address> wanted = new ArrayList<>(slots.length);
    int[] places = new int[slots.length];
    for (int i = 0; i < slots.length; i++) {
      Key key = slots[i].key();
      if (key != null && !isFresh(entries[i], now) && isShared(slots[i])) {
        places[wanted.size()] = i;
        wanted.add(new Store.Address(key, slots[i].version()));
      }
    }
    int trips = visit.budget().trips();
    @Nullable Entry[] fetched = engine.store.fetch(label, wanted, now, visit.budget());
    if (visit.budget().trips() > trips) {
      for (Observer observer : engine.observers) {
        observer.fetched(block, visit);
      }
    }
    long horizon = engine.follower.horizon();
    for (int n = 0; n < fetched.length; n++) {
      int i = places[n];
      Entry entry = usable(fetched[n], slots[i], visit, scopes.get(i), horizon);
      if (entry != null && (entries[i] == null || isFresh(entry, now))) {
        engine.store.keep(entry, now);
        entries[i] = entry;
      }
    }
  }

  /** Stores an entry, unless a purge overtook its render: it must not replace a newer one. */
  void put(Entry entry, Slot slot) {
    if (engine.follower.holds(entry.stamp())) {
      engine.put(entry, isShared(slot));
    }
  }

  private boolean isShared(Slot slot) {
    return engine.hasSharedStore && (personal || !slot.isNarrowed());
  }

  /**
   * Returns the entry unless it was purged, a model or template has changed, or it cannot be filled
   * in.
   */
  private @Nullable Entry usable(
      @Nullable Entry entry, Slot slot, Visit visit, Scope scope, long horizon) {
    if (entry == null
        || !entry.version().equals(slot.version())
        || !engine.follower.holds(entry.stamp(), horizon)
        || (entry.hasLinks() && visit.rewritesLinks())) {
      return null;
    }
    if (!entry.templates().isEmpty()) {
      for (Map.Entry<String, String> template : entry.templates().entrySet()) {
        if (!template.getValue().equals(scope.digestOf(template.getKey()))) {
          return null;
        }
      }
    }
    return Tokens.canFill(visit, entry.segments()) ? entry : null;
  }
}
