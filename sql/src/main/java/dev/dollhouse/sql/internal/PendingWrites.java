package dev.dollhouse.sql.internal;

import dev.dollhouse.sql.internal.plan.Plan;
import dev.dollhouse.sql.internal.plan.WritePlan;
import dev.dollhouse.sql.internal.text.Bindings;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds one connection's writes until they are committed, and then purges them.
 *
 * <p>A commit can come in three ways: from the connection's own {@code commit}, from a transaction
 * manager, or from a pool or driver when the connection is closed. If it is unclear whether a
 * commit happened, the writes are purged and also kept for the next one. An extra purge only costs
 * a miss.
 */
final class PendingWrites {
  /**
   * The connections that this thread closed while their writes were waiting for a manager's commit.
   * Under JTA, the thread's next connection sees those writes.
   */
  private static final ThreadLocal<List<PendingWrites>> LEFT_OPEN = new ThreadLocal<>();

  private final Watch watch;
  private final IdentityHashMap<Object, Integer> savepoints = new IdentityHashMap<>(0);
  private @Nullable Transaction open;

  /** Whether a transaction manager will say how the open transaction ends. */
  private boolean managed;

  /**
   * The writes that were open when a manager's transaction ended. They are kept in case the
   * connection was not enlisted in that transaction, and commits them later.
   */
  private @Nullable Transaction outlived;

  PendingWrites(Watch watch) {
    this.watch = watch;
  }

  /** Adds a write to the open transaction, which it starts if there is none. */
  void add(WritePlan write, @Nullable Bindings bindings) {
    Transaction transaction;
    boolean started;
    synchronized (this) {
      started = open == null;
      transaction = open != null ? open : new Transaction(watch);
      open = transaction;
    }
    if (started) {
      boolean found = watch.onManagedEnd(committed -> managerEnded(transaction, committed));
      synchronized (this) {
        managed = found;
      }
    }
    transaction.add(write, bindings);
  }

  private void managerEnded(Transaction transaction, boolean committed) {
    synchronized (this) {
      if (open != transaction) {
        return;
      }
      open = null;
      outlived = transaction;
    }
    var unused = leftOpen();
    if (committed) {
      transaction.commit();
    }
  }

  /** Returns an open transaction whose writes a query may see, if there is one. */
  @Nullable Transaction seenBy(Plan query) {
    Transaction own = open();
    if (own != null && own.affects(query)) {
      return own;
    }
    for (Transaction other : leftOpen()) {
      if (other.affects(query)) {
        return other;
      }
    }
    return null;
  }

  private synchronized @Nullable Transaction open() {
    return open;
  }

  /**
   * Returns the open transactions of the connections in {@link #LEFT_OPEN}, and forgets those that
   * have ended.
   */
  private static List<Transaction> leftOpen() {
    List<PendingWrites> all = LEFT_OPEN.get();
    if (all == null) {
      return List.of();
    }
    all.removeIf(each -> each.open() == null);
    return all.stream().flatMap(each -> Stream.ofNullable(each.open())).toList();
  }

  private void leaveOpen() {
    Transaction own = open();
    if (own != null && leftOpen().stream().noneMatch(other -> other.hasTablesOf(own))) {
      if (LEFT_OPEN.get() == null) {
        LEFT_OPEN.set(new ArrayList<>());
      }
      LEFT_OPEN.get().add(this);
    }
  }

  void committed() {
    end().forEach(Transaction::commit);
  }

  /**
   * Purges the writes after a possible commit, such as the implicit commit of a schema change. The
   * writes are kept, since the real commit may follow.
   */
  void mayHaveCommitted() {
    Transaction transaction = open();
    if (transaction != null) {
      transaction.purge();
    }
  }

  /**
   * Purges writes that were made in auto-commit mode. Some drivers report that mode inside a
   * distributed transaction too, so a manager's commit purges the writes again.
   */
  void autoCommitted(Transaction writes) {
    writes.commit();
    var unused =
        watch.onManagedEnd(
            committed -> {
              if (committed) {
                writes.commit();
              }
            });
  }

  /**
   * Purges the writes made since the last purge, unless a transaction manager will report their
   * commit.
   */
  void purgeEarly() {
    Transaction transaction;
    synchronized (this) {
      transaction = managed ? null : open;
    }
    if (transaction != null) {
      transaction.purgeNew();
    }
  }

  void rolledBack() {
    var unused = end();
  }

  private synchronized List<Transaction> end() {
    List<Transaction> ended =
        open == null && outlived == null
            ? List.of()
            : Stream.concat(Stream.ofNullable(outlived), Stream.ofNullable(open)).toList();
    open = null;
    outlived = null;
    savepoints.clear();
    return ended;
  }

  synchronized void saved(Object savepoint) {
    savepoints.put(savepoint, open == null ? 0 : open.size());
  }

  /**
   * Forgets the writes since a savepoint. If the savepoint is null or unknown, all writes are kept.
   */
  synchronized void rolledBackTo(@Nullable Object savepoint) {
    if (open != null) {
      open.undoFrom(savepoints.getOrDefault(savepoint, Integer.MAX_VALUE));
    }
  }

  /**
   * Treats closing as a commit, since some pools and drivers commit then. Writes in a managed
   * transaction go on waiting for the manager.
   */
  void closed() {
    boolean isManaged;
    synchronized (this) {
      outlived = null;
      isManaged = managed;
    }
    if (isManaged) {
      leaveOpen();
    } else {
      committed();
    }
  }
}
