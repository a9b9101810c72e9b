package dev.dollhouse.internal.block;

import dev.dollhouse.internal.read.PendingResults;
import dev.dollhouse.internal.store.Store;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keys a loop's later items before their turn, so that one round trip to the shared store fetches
 * all their entries. The request state must be muted.
 *
 * <p>Keying an item may call the application's code, and so makes those calls early. That is safe
 * only if no other code runs in between. So the calls stop at the first item that is known to
 * render, and none is made in a block that has holes or has ever thrown.
 */
final class ReadAhead {
  /**
   * The most round trips for one loop. Without a limit, items that each add new reads to the block
   * would each cost one.
   */
  private static final int MAX_BATCHES = 3;

  private final Block block;
  private final RequestState state;
  private final List<? extends @Nullable Scope> items;

  /** For each item, the results of the calls that were made early. */
  private final @Nullable PendingResults[] results;

  private final BitSet fetched = new BitSet();
  private int batches;
  private boolean fetchedReads;

  ReadAhead(Block block, RequestState state, List<? extends @Nullable Scope> items) {
    this.block = block;
    this.state = state;
    this.items = items;
    this.results = new PendingResults[items.size()];
  }

  @Nullable PendingResults resultsOf(int item) {
    return results[item];
  }

  /** Tells whether to ask the store for other nodes' reads, which one loop does once. */
  boolean mayFetchReads() {
    boolean first = !fetchedReads;
    fetchedReads = true;
    return first;
  }

  /** Tells whether to ask the store for an item whose turn has come. */
  boolean mayFetch(int item) {
    return batches < MAX_BATCHES && !fetched.get(item);
  }

  /**
   * Adds the addresses of the items from a position on that this process has no fresh entry for.
   *
   * @param ofOuter the results that the lookup of a block around the loop got
   */
  void addWanted(
      int from,
      Map<Store.Address, Scope> wanted,
      @Nullable PendingResults ofOuter,
      long now,
      long horizon) {
    batches++;
    KeyFinder finder = null;
    boolean mayCall = !block.hasHoles && !block.threw;
    for (int i = from; i < results.length; i++) {
      Scope item = items.get(i);
      if (item == null) {
        mayCall = false;
        continue;
      }
      finder = finder != null ? finder : new KeyFinder(block, state, item);
      PendingResults pending = results[i] != null ? results[i] : ofOuter;
      finder.find(item, pending, mayCall, now);
      boolean followsOthers = finder.mayLearnFromOthers();
      if (finder.ranCode() || followsOthers) {
        var made = new PendingResults(finder.trace(), pending);
        made = followsOthers ? finder.findLikeOthers(item, made, mayCall, now) : made;
        results[i] = made.holdsCalls() ? made : null;
      }
      boolean complete = finder.isComplete();
      mayCall &= complete;
      if (complete
          && !fetched.get(i)
          && !EntryReader.isFresh(
              block.reader.near(finder.key(), state, item, now, horizon), now)) {
        fetched.set(i);
        wanted.put(finder.address(), item);
      }
    }
  }
}
