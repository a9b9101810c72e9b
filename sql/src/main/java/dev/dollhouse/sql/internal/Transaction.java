package dev.dollhouse.sql.internal;

import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.sql.internal.plan.Plan;
import dev.dollhouse.sql.internal.plan.WritePlan;
import dev.dollhouse.sql.internal.text.Bindings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The changes that one transaction has made so far. A transaction manager may end it on another
 * thread.
 */
final class Transaction {
  /**
   * After this many runs of one statement, any row of its table counts as changed. That bounds the
   * memory of a bulk import.
   */
  private static final int MAX_RUNS = 1000;

  private final Watch watch;
  private final List<Change> changes = new ArrayList<>();
  private final IdentityHashMap<WritePlan, Integer> runs = new IdentityHashMap<>();
  private final Set<@Nullable String> tables = new HashSet<>();
  private boolean committed;
  private boolean undidSome;

  /** How many of the changes have been purged. */
  private volatile int purged;

  /** Whether a run past {@link #MAX_RUNS} has been left out of the changes since the last purge. */
  private boolean skippedRun;

  /**
   * A write with its listeners' purges. The one for a statement's run past {@link #MAX_RUNS} also
   * stands for all its later runs.
   */
  private record Change(
      TableWrite write, List<WriteListener.Purger> purgers, boolean coversLaterRuns) {}

  Transaction(Watch watch) {
    this.watch = watch;
  }

  synchronized void add(WritePlan plan, @Nullable Bindings bindings) {
    int count = runs.merge(plan, 1, Integer::sum);
    if (count > MAX_RUNS + 1) {
      skippedRun = true;
      return;
    }
    var write = new TableWrite(plan, count > MAX_RUNS ? null : bindings);
    List<WriteListener.Purger> purgers = new ArrayList<>(0);
    // Add the change before calling the listeners, so that it counts even if one of them throws.
    changes.add(new Change(write, purgers, count > MAX_RUNS));
    tables.add(plan.name());
    for (WriteListener listener : Listeners.OF_WRITES) {
      Stream.ofNullable(listener.wrote(write)).forEach(purgers::add);
    }
  }

  /** Tells whether a query may see one of its changes. */
  synchronized boolean affects(Plan query) {
    return query.readsAll()
        || tables.contains(null)
        || query.reads().stream().anyMatch(read -> tables.contains(read.name()));
  }

  /** Tells whether this transaction has changed every table that the other has changed. */
  boolean hasTablesOf(Transaction other) {
    return tables().containsAll(other.tables());
  }

  private synchronized Set<@Nullable String> tables() {
    return new HashSet<>(tables);
  }

  /** Returns a mark for {@link #undoFrom}. */
  synchronized int size() {
    return changes.size();
  }

  /** Forgets the changes since a mark. */
  synchronized void undoFrom(int mark) {
    undidSome = true;
    changes.subList(Math.min(mark, changes.size()), changes.size()).clear();
    purged = Math.min(purged, changes.size());
    runs.clear();
  }

  /** Purges what the changes affect. It never throws. */
  void commit() {
    synchronized (this) {
      committed = true;
    }
    purge();
  }

  /** Purges as {@link #commit} does, for changes that may or may not have been committed. */
  void purge() {
    purgeFrom(0);
  }

  /** Like {@link #purge}, for only the changes that have not been purged yet. */
  void purgeNew() {
    purgeFrom(purged);
  }

  private void purgeFrom(int mark) {
    List<Change> all;
    synchronized (this) {
      int start = Math.min(mark, changes.size());
      all = new ArrayList<>(changes.subList(start, changes.size()));
      if (skippedRun) {
        changes.subList(0, start).stream().filter(Change::coversLaterRuns).forEach(all::add);
      }
      skippedRun = false;
      purged = changes.size();
    }
    var byPlan = new IdentityHashMap<WritePlan, List<TableWrite>>(2);
    for (Change change : all) {
      byPlan.computeIfAbsent(change.write.plan(), unused -> new ArrayList<>()).add(change.write);
    }
    for (Engine engine : all.isEmpty() ? List.<Engine>of() : watch.engines()) {
      var purges = new PurgeSet(engine);
      try {
        byPlan.forEach((plan, writes) -> WriteTags.add(plan, writes, purges));
        for (Change change : all) {
          change.purgers.forEach(purger -> purger.addTo(purges));
        }
      } catch (RuntimeException e) {
        Failures.report(e);
        purges.add(Purge.ALL);
      }
      purges.purge();
    }
  }

  /**
   * Purges a tag, unless all of the transaction's changes were committed. Returns whether it
   * purged.
   */
  boolean purgeUnlessCommitted(String tag) {
    synchronized (this) {
      if (committed && !undidSome) {
        return false;
      }
    }
    watch.engines().forEach(engine -> engine.purging().purge(List.of(Purge.tag(tag))));
    return true;
  }
}
