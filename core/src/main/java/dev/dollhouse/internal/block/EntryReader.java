package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One block's entries: those in this process first, then those that other nodes have shared. It
 * hands out only entries that are right for the request. The request state must be muted.
 */
final class EntryReader {
  private final Block block;
  private final Engine engine;

  /** The block's name as it appears in a shared store's keys. */
  final String label;

  /** Whether its narrowed entries may leave this node, since the author expects one a visitor. */
  private final boolean personal;

  EntryReader(Block block) {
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
  @Nullable Entry near(Slot slot, RequestState state, Scope scope, long now) {
    return slot.key() == null
        ? null
        : usable(
            engine.store.getLocal(slot.key(), now), slot, state, scope, engine.replica.horizon());
  }

  /** Returns the fresh entry that this process holds for the key just made. */
  @Nullable Entry fresh(KeyBuilder keys, RequestState state, Scope scope, long now, long horizon) {
    Entry entry = keys.near(now);
    keys.busy = true;
    boolean found = isFresh(entry, now) && isUsable(entry, state, scope, horizon);
    keys.busy = false;
    return found ? entry : null;
  }

  /** Returns the best entry that any node has, which may be stale. */
  @Nullable Entry find(Slot slot, RequestState state, Scope scope, long now) {
    Entry near = near(slot, state, scope, now);
    if (isFresh(near, now) || !isShared(slot)) {
      return near;
    }
    @Nullable Entry[] entries = {near};
    fetch(new Slot[] {slot}, state, List.of(scope), now, entries);
    return entries[0];
  }

  /** Finds the fresh entries of a loop's items from one of them on, with at most one round trip. */
  void findAll(
      Learned known,
      RequestState state,
      List<? extends Scope> items,
      int from,
      @Nullable Entry[] entries) {
    KeyBuilder keys = state.workspace(engine).keys();
    keys.start(block, known, items.get(from));
    long now = engine.now();
    long horizon = engine.replica.horizon();
    @Nullable Slot[] slots = null;
    for (int i = from; i < entries.length; i++) {
      Scope item = items.get(i);
      keys.next(block, known, item);
      entries[i] = fresh(keys, state, item, now, horizon);
      if (entries[i] == null && engine.hasSharedStore) {
        slots = slots == null ? new Slot[entries.length] : slots;
        slots[i] = keys.slot();
      }
    }
    if (slots != null) {
      fetch(slots, state, items, now, entries);
      for (int i = from; i < entries.length; i++) {
        entries[i] = isFresh(entries[i], now) ? entries[i] : null;
      }
    }
  }

  /** Replaces the entry of each slot that is given with a better one from the shared store. */
  private void fetch(
      @Nullable Slot[] slots,
      RequestState state,
      List<? extends Scope> scopes,
      long now,
      @Nullable Entry[] entries) {
    if (!engine.isSharing()) {
      return;
    }
    List<Store.Address> wanted = new ArrayList<>(slots.length);
    int[] places = new int[slots.length];
    for (int i = 0; i < slots.length; i++) {
      Slot slot = slots[i];
      if (slot != null && slot.key() != null && isShared(slot)) {
        places[wanted.size()] = i;
        wanted.add(new Store.Address(slot.key(), slot.version()));
      }
    }
    int trips = state.budget().trips();
    @Nullable Entry[] fetched = engine.store.getRemote(label, wanted, now, state.budget());
    if (state.budget().trips() > trips) {
      for (Observer observer : engine.observers) {
        observer.fetched(block, state);
      }
    }
    long horizon = engine.replica.horizon();
    for (int n = 0; n < fetched.length; n++) {
      int i = places[n];
      Slot slot = requireNonNull(slots[i]);
      Entry entry = usable(fetched[n], slot, state, scopes.get(i), horizon);
      if (entry != null && (isFresh(entry, now) || near(slot, state, scopes.get(i), now) == null)) {
        engine.store.putLocal(entry, now);
        entries[i] = entry;
      }
    }
  }

  /** Stores an entry, unless a purge overtook its render: it must not replace a newer one. */
  void put(Entry entry, Slot slot) {
    if (engine.replica.holds(entry.stamp())) {
      engine.put(entry, isShared(slot));
    }
  }

  private boolean isShared(Slot slot) {
    return engine.hasSharedStore && (personal || !slot.isNarrowed());
  }

  private @Nullable Entry usable(
      @Nullable Entry entry, Slot slot, RequestState state, Scope scope, long horizon) {
    return entry != null
            && entry.version().equals(slot.version())
            && isUsable(entry, state, scope, horizon)
        ? entry
        : null;
  }

  /** Tells that the entry was not purged, its templates are the same, and it can be filled in. */
  private boolean isUsable(Entry entry, RequestState state, Scope scope, long horizon) {
    return engine.replica.holds(entry.stamp(), horizon)
        && !(entry.hasLinks() && state.rewritesLinks())
        && (entry.templates().isEmpty() || hasSameTemplates(entry, scope))
        && Tokens.canFill(state, entry.segments());
  }

  private static boolean hasSameTemplates(Entry entry, Scope scope) {
    for (Map.Entry<String, String> template : entry.templates().entrySet()) {
      if (!template.getValue().equals(scope.digestOf(template.getKey()))) {
        return false;
      }
    }
    return true;
  }
}
