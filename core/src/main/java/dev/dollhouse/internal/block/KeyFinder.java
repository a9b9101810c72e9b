package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.key.KeyBuilder;
import dev.dollhouse.internal.read.Member;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.PendingResults;
import dev.dollhouse.internal.read.PublishedReads;
import dev.dollhouse.internal.read.PublishedReplay;
import dev.dollhouse.internal.read.Replay;
import dev.dollhouse.internal.read.Step;
import dev.dollhouse.internal.read.Trace;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Works out the keys of a block's uses in one request, by repeating its reads. A key holds, in
 * order: the block, the site, what {@code vary} and {@code key} declare, the values that were read,
 * and a digest of the reads. The request state must be muted.
 */
final class KeyFinder implements Replay.Host {
  private final Engine engine;
  private final RequestState state;
  private final Block block;
  private final KeyBuilder key;
  private final Replay replay;
  private final ScopeSource source;

  /**
   * Whether the key holds an up-to-date prefix: the block, the site and {@code vary}, which a
   * loop's items share.
   */
  private boolean hasPrefix;

  private @Nullable NotCached inPrefix;
  private @Nullable NotCached obstacle;
  private boolean complete;

  KeyFinder(Block block, RequestState state, Scope first) {
    this.engine = block.engine;
    this.state = state;
    this.block = block;
    this.key = new KeyBuilder(engine.shapes, state::isUnloaded);
    this.replay = new Replay(this, key);
    this.source = new ScopeSource(engine, state, block, first);
  }

  /** Prepares this finder for reuse, and tells whether it can serve the given block. */
  boolean restartFor(Block other) {
    forget();
    return block == other && source.narrowedBy() == null;
  }

  /** Notes that other code has run, which may have changed what was read for earlier uses. */
  void forget() {
    hasPrefix = false;
  }

  /**
   * Keys one use as far as the block's known reads lead, and tells whether that completes the key.
   *
   * @param mayCall false to stop before any of the application's code
   */
  @CanIgnoreReturnValue
  boolean find(Scope scope, @Nullable PendingResults pending, boolean mayCall, long now) {
    complete = addDeclared(scope) && replay.run(block.reads, pending, mayCall, now);
    return complete;
  }

  /** Tells whether other nodes' reads may lead further than the last use got, or elsewhere. */
  boolean mayLearnFromOthers() {
    PublishedReads published = block.sharing == null ? PublishedReads.EMPTY : block.sharing.known();
    return obstacle == null && !published.isEmpty() && (!complete || published.hasChoices());
  }

  /**
   * Keys the last use again, with the help of the reads that other nodes have published.
   *
   * @param pending the results of all reads so far
   * @return those results, and the results of any further reads
   */
  PendingResults findLikeOthers(Scope scope, PendingResults pending, boolean mayCall, long now) {
    ReadSharing sharing = requireNonNull(block.sharing);
    addDeclared(scope);
    new PublishedReplay(replay, block.reads, sharing.known(), sharing).run(pending, mayCall);
    var results = new PendingResults(trace(), pending);
    find(scope, results, mayCall, now);
    return new PendingResults(trace(), results);
  }

  /** Starts a key with all that comes before the reads, and tells whether that can be keyed. */
  boolean addDeclared(Scope scope) {
    source.moveTo(scope);
    if (hasPrefix) {
      key.rewind();
    } else {
      addPrefix();
    }
    obstacle = inPrefix;
    List<? extends @Nullable Object> parts = scope.key();
    for (int i = 0; i < parts.size() && obstacle == null; i++) {
      Object part = parts.get(i);
      if (!key.addNamed(part)) {
        obstacle = new NotCached.Opaque(null, null, requireNonNull(part).getClass());
      }
    }
    if (parts.size() > 1) {
      key.addConstant(parts.size());
    }
    key.mark();
    replay.clear();
    return obstacle == null;
  }

  private void addPrefix() {
    key.clear();
    replay.forget();
    inPrefix = null;
    key.addKey(block.id);
    key.addKey(state.site(engine));
    for (int i = 0; i < block.declared.size(); i++) {
      Input input = block.declared.get(i);
      Object value = source.read(input);
      if (!key.addContent(value)) {
        inPrefix = NotCached.Opaque.of(input, value);
      }
    }
    key.keepAsPrefix();
    hasPrefix = true;
  }

  /** Returns the key of the last use, which the next overwrites. */
  KeyBuilder key() {
    return key;
  }

  Store.Address address() {
    return new Store.Address(key.identity(), key.version());
  }

  boolean isComplete() {
    return complete;
  }

  /** Returns why what the last use declares has no key, or null if it has one. */
  @Nullable NotCached obstacle() {
    return obstacle;
  }

  Trace trace() {
    return replay.trace();
  }

  boolean ranCode() {
    return replay.ranCode();
  }

  @Nullable Input narrowedBy() {
    return source.narrowedBy();
  }

  @Override
  public @Nullable Object read(Input input) {
    return source.read(input);
  }

  @Override
  public Scope view() {
    return source.view();
  }

  @Override
  public boolean isUnloaded(Object lazy) {
    return state.isUnloaded(lazy);
  }

  @Override
  public boolean isOfItem(Input input) {
    return source.view().isOfItem(input);
  }

  @Override
  public @Nullable Object call(Step step, @Nullable Object[] arguments) throws Exception {
    Scope scope = source.view();
    Operation operation = step.operation();
    RenderRecorder outer = state.top();
    boolean measured = block.costlyCalls.measuresNext();
    int statements = state.loads().statements();
    long start = measured ? engine.now() : 0;
    // Setting an item's variables as request attributes costs more than most getters, and hardly
    // any getter reads them. So they are set only if the call asks for an attribute.
    boolean late = outer == null && operation instanceof Member && scope.variablesAreAttributes();
    Scope before = state.enterOnFirstRead(late ? scope : null);
    if (!late) {
      scope.enter();
    }
    int muted = state.unmuteAll();
    try {
      return outer == null
          ? operation.apply(source, arguments)
          : outer.repeat(operation, scope, List.of(), () -> operation.apply(source, arguments));
    } finally {
      state.muteAgain(muted);
      if (state.enterOnFirstRead(before) == null) {
        scope.leave();
      }
      block.costlyCalls.note(
          scope,
          replay.trace(),
          step,
          state.loads().statements() > statements,
          measured ? engine.now() - start : 0);
    }
  }
}
