package dev.dollhouse.internal.block;

import static dev.dollhouse.internal.block.EntryReader.isFresh;

import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.internal.read.PendingResults;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Store;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Looks for one use's entry on all nodes, after a lookup in this process has found no fresh one.
 * The request state must be muted.
 */
final class RemoteLookup {
  private final Block block;
  private final BlockRunner runner;
  private final RequestState state;
  private final Scope scope;
  private final KeyFinder keys;

  /**
   * The purge log's horizon when the lookup began. If the node starts to lag while the request
   * waits, as it does when another node dies, the request can still use the entry that it has
   * waited for.
   */
  final long horizon;

  /** The results of all the reads so far, which a further lookup or the render uses again. */
  private PendingResults results;

  /**
   * Continues a lookup that has just been made in this process.
   *
   * @param given the results that were passed to that lookup
   */
  RemoteLookup(Block block, BlockRunner runner, Scope scope, @Nullable PendingResults given) {
    this.block = block;
    this.runner = runner;
    this.state = runner.state;
    this.scope = scope;
    this.keys = runner.keys(scope);
    this.horizon = runner.horizon();
    this.results = new PendingResults(keys.trace(), given);
  }

  PendingResults results() {
    return results;
  }

  /** Repeats the lookup in this process, after another request may have stored the entry. */
  @Nullable Entry lookUpAgain() {
    runner.otherCodeRuns();
    keys.find(scope, results, true, runner.now());
    results = new PendingResults(keys.trace(), results);
    return near();
  }

  /** Tells whether other nodes may have the entry. */
  boolean isShared() {
    return horizon == Stamp.LONG_AGO
        && keys.obstacle() == null
        && block.reader.isShared(keys.narrowedBy() != null);
  }

  /** Returns the best entry that any node has, which may be stale. It may complete the key. */
  @Nullable Entry find() {
    return find(false);
  }

  /**
   * Like {@link #find()}, after another node has finished a render, so that earlier answers are
   * old.
   */
  @Nullable Entry findAgain() {
    var unused = lookUpAgain();
    return find(true);
  }

  private @Nullable Entry find(boolean again) {
    Entry entry = near();
    ReadSharing sharing = block.sharing;
    if (sharing == null || isFresh(entry, runner.now()) || !isShared()) {
      return entry;
    }
    followOthers();
    entry = fetch(again);
    ReadAhead ahead = runner.readAhead();
    if (!isFresh(entry, runner.now())
        && (!keys.isComplete() || keys.trace().isSteered())
        && (again || ahead == null || ahead.mayFetchReads())
        && sharing.fetch(state.budget(), keys.isComplete() && !again)) {
      Store.Address before = keys.address();
      // The record may have told of thread-locals or inputs that are in the key.
      entry = lookUpAgain();
      followOthers();
      entry = before.equals(keys.address()) ? entry : fetch(true);
    }
    return entry;
  }

  private void followOthers() {
    if (keys.mayLearnFromOthers()) {
      results = keys.findLikeOthers(scope, results, true, runner.now());
    }
  }

  private @Nullable Entry near() {
    return keys.isComplete()
        ? block.reader.near(keys.key(), state, scope, runner.now(), horizon)
        : null;
  }

  /**
   * Asks the store for the entry, and for those of a loop's later items.
   *
   * @param isNew false to leave out an item that an earlier round trip has asked for
   */
  private @Nullable Entry fetch(boolean isNew) {
    Entry near = near();
    if (!keys.isComplete() || isFresh(near, runner.now()) || !isShared()) {
      return near;
    }
    ReadAhead ahead = runner.readAhead();
    boolean inBatch = ahead != null && ahead.mayFetch(runner.opened() - 1);
    if (ahead != null && !inBatch && !isNew) {
      return near;
    }
    Map<Store.Address, Scope> wanted = new LinkedHashMap<>();
    wanted.put(keys.address(), scope);
    if (ahead != null && inBatch) {
      ahead.addWanted(runner.opened(), wanted, runner.ofOuter(), runner.now(), runner.horizon());
    }
    block.reader.fetch(wanted, state, runner.now(), horizon);
    return near();
  }
}
