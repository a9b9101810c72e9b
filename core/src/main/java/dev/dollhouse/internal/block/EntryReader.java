package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.key.KeyBuilder;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Store;
import java.util.Iterator;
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

  EntryReader(Block block) {
    this.block = block;
    this.engine = block.engine;
    this.label = Entry.label(block.spec.name());
  }

  @Contract("null, _ -> false")
  static boolean isFresh(@Nullable Entry entry, long now) {
    return entry != null && now < entry.lifetime().freshUntil();
  }

  /** Returns the entry that this process holds, which may be stale. */
  @Nullable Entry near(KeyBuilder key, RequestState state, Scope scope, long now, long horizon) {
    Entry entry = engine.store.getLocal(key.lend(), now);
    return entry != null
            && key.holdsVersion(entry.version())
            && isUsable(entry, state, scope, horizon)
        ? entry
        : null;
  }

  /**
   * Brings into this process, in one round trip, the entries that are better than those it holds.
   */
  void fetch(Map<Store.Address, Scope> wanted, RequestState state, long now, long horizon) {
    List<Store.Address> addresses = List.copyOf(wanted.keySet());
    int trips = state.budget().trips();
    @Nullable Entry[] fetched = engine.store.getRemote(label, addresses, now, state.budget());
    if (state.budget().trips() > trips) {
      for (Observer observer : engine.observers) {
        observer.fetched(block, state);
      }
    }

    Iterator<Scope> scopes = wanted.values().iterator();
    for (Entry entry : fetched) {
      Scope scope = scopes.next();
      if (entry != null && isUsable(entry, state, scope, horizon)) {
        Entry near = isFresh(entry, now) ? null : engine.store.getLocal(entry.key(), now);
        if (near == null
            || !near.version().equals(entry.version())
            || !isUsable(near, state, scope, horizon)) {
          block.admission.keepFetched(entry, now);
        }
      }
    }
  }

  /** Passes a render's entry on to the other nodes, with the reads that lead to it. */
  void share(BlockRender render, Entry entry) {
    if (block.admission.shares(entry)) {
      engine.store.putRemote(entry);
      requireNonNull(block.sharing).publish(render, entry);
    }
  }

  /**
   * Tells whether entries go to the shared store. A narrowed one does not, unless the block varies
   * by user or session anyway.
   */
  boolean isShared(boolean narrowed) {
    return engine.hasSharedStore && (block.isPersonal || !narrowed);
  }

  /**
   * Tells whether an entry is right for this request: it was not purged, its templates are
   * unchanged, and its links and tokens can be written for this visitor.
   */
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
