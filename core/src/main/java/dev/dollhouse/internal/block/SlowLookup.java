package dev.dollhouse.internal.block;

import static dev.dollhouse.internal.block.EntryReader.isFresh;
import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.SingleFlight.Flight;
import dev.dollhouse.internal.read.PendingResults;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Lease;
import dev.dollhouse.internal.store.Lease.Next;
import org.jspecify.annotations.Nullable;

/**
 * The rest of a lookup that is not a plain hit: the shared store, waiting for a render on this node
 * or another, stale entries, and dev mode's checks. The request state must be muted.
 */
final class SlowLookup {
  private static final int MAX_WAITS = 3;

  private final Block block;
  private final BlockRunner runner;
  private final Scope scope;
  private final KeyFinder keys;
  private final long startNanos;

  private final RemoteLookup lookup;

  /** The best entry that has been found so far. */
  private @Nullable Entry entry;

  /**
   * Continues a lookup that has just been made in this process.
   *
   * @param given the results that were passed to that lookup
   */
  SlowLookup(
      Block block,
      BlockRunner runner,
      Scope scope,
      @Nullable PendingResults given,
      long startNanos) {
    this.block = block;
    this.runner = runner;
    this.scope = scope;
    this.keys = runner.keys(scope);
    this.startNanos = startNanos;
    this.lookup = new RemoteLookup(block, runner, scope, given);
  }

  /**
   * Returns a hit, or a render.
   *
   * @param found what this process holds for the key
   * @param knownPaths how many paths the block had learned before it was keyed
   */
  Lookup finish(@Nullable Entry found, int knownPaths) {
    if (keys.obstacle() != null) {
      return render(null, null);
    }
    entry = found;
    int known = knownPaths;
    for (int waits = 0; !isFresh(entry, runner.now()); waits++) {
      boolean mayRetry = waits < MAX_WAITS;
      var mine = new Flight(keys.key().identity(), runner.state, block);
      Flight running = block.engine.singleFlight.join(mine, lookup.horizon);
      if (running != mine) {
        block.admission.awaited(keys.key().identity());
      }
      if (running == mine) {
        Next next = lead(mine, known, mayRetry);
        if (next == Next.WORK) {
          return render(mine, entry);
        } else if (next == Next.DO_WITHOUT) {
          break;
        }
      } else if (entry != null) {
        // A stale entry is served while another request renders.
        break;
      } else if (!mayRetry || !block.storing || !running.await(runner.state)) {
        return render(null, null);
      }
      if (!isFresh(entry, runner.now())) {
        known = block.reads.additions();
        entry = lookup.lookUpAgain();
      }
    }
    return serve(requireNonNull(entry));
  }

  /**
   * Asks the shared store, and takes the lease if the render is slow, on behalf of all this node's
   * requests for the key. It ends the flight, unless the answer is to render.
   */
  private Next lead(Flight mine, int knownPaths, boolean mayRetry) {
    Next next = Next.LOOK_AGAIN;
    try {
      // The render before this one may have ended between the lookup and the join.
      entry = lookup.find();
      for (int asked = 0; next == Next.LOOK_AGAIN && !isFresh(entry, runner.now()); asked++) {
        if (mayRetry && (knownPaths != block.reads.additions() || !mine.isFor(keys.key().lend()))) {
          break;
        }
        next =
            asked < MAX_WAITS && wantsLease()
                ? mine.lease(keys.address(), entry == null)
                : Next.WORK;
        if (next == Next.LOOK_AGAIN) {
          block.admission.awaited(keys.key().identity());
          entry = lookup.findAgain();
        }
      }
      return next;
    } finally {
      if (next != Next.WORK) {
        block.engine.singleFlight.complete(mine);
      }
    }
  }

  private boolean wantsLease() {
    return block.storing && lookup.isShared() && Lease.isWorthIt(block.slowRenderNanos);
  }

  /** Dev mode renders some hits again, to compare the two. */
  private Lookup serve(Entry entry) {
    Observer.Inspector inspector = block.engine.inspector;
    if (inspector != null) {
      inspector.lookedUp(block, System.nanoTime() - startNanos);
      if (isFresh(entry, runner.now()) && inspector.rechecks(block, runner.state, entry)) {
        return render(null, entry).checking();
      }
    }
    return block.hit(entry, runner, scope);
  }

  private BlockRender render(@Nullable Flight flight, @Nullable Entry stale) {
    return new BlockRender(block, runner, scope, lookup.results(), flight, stale);
  }
}
