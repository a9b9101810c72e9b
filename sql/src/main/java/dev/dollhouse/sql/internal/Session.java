package dev.dollhouse.sql.internal;

import com.google.common.collect.Iterables;
import dev.dollhouse.internal.block.DataReads;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.sql.internal.Execution.Bound;
import dev.dollhouse.sql.internal.plan.Command;
import dev.dollhouse.sql.internal.plan.Plan;
import dev.dollhouse.sql.internal.plan.WritePlan;
import dev.dollhouse.sql.internal.text.Bindings;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of one watched connection: which database it leads to, and where its transactions begin
 * and end.
 */
final class Session {

  final Watch watch;
  final PendingWrites pending;
  private final Connection connection;
  private @Nullable Database database;

  /**
   * Whether a BEGIN statement has started a transaction, which the driver's auto-commit flag may
   * not show.
   */
  private boolean begun;

  private boolean changedSchema;

  /** Null outside a transaction, and before its first statement. */
  private @Nullable Snapshot snapshot;

  /** SQL that is about to run, with its parameters. */
  @SuppressWarnings("ArrayRecordComponent")
  record Run(String sql, @Nullable Object[] parameters) {
    Run(String sql) {
      this(sql, new Object[0]);
    }
  }

  Session(Watch watch, Connection connection) {
    this.watch = watch;
    this.connection = connection;
    this.pending = new PendingWrites(watch);
  }

  /** Plans what is about to run, which may read the schema. */
  Execution start(List<Run> runs) {
    try {
      Engine engine = Iterables.getFirst(watch.engines(), null);
      if (engine == null) {
        watch.earlyWrites.add(runs);
        return new Execution(this, List.of(), null);
      }
      List<Bound> statements = plan(runs, engine.now());
      for (Bound statement : statements) {
        if (statement.step().command() == Command.OWN) {
          return new Execution(this, List.of(), null);
        }
      }
      boolean manual = isManualCommit();
      if (!manual || snapshot == null) {
        Snapshot shared = Snapshot.ofJtaTransaction(watch, engine);
        snapshot = shared == null && manual ? new Snapshot(engine) : shared;
      }
      return new Execution(this, statements, DataReads.current());
    } catch (SQLException | RuntimeException e) {
      Failures.report(e);
      return new Execution(
          this, List.of(new Bound(Step.UNKNOWN.get(0), new Object[0])), DataReads.current());
    }
  }

  private List<Bound> plan(List<Run> runs, long now) throws SQLException {
    Database known = database != null ? database : watch.databaseOf(connection, now);
    database = known;
    List<Bound> statements = new ArrayList<>(runs.size());
    for (Run run : runs) {
      for (Step step : known.stepsOf(run.sql, connection, now)) {
        statements.add(new Bound(step, run.parameters));
      }
    }
    if (!statements.isEmpty()
        && !statements.get(0).step().plan().reads().isEmpty()
        && known.findsChangedSchema(connection, now)) {
      watch.purgeAllReads();
    }
    return statements;
  }

  /**
   * Returns the record of a query that has just run, with the uncommitted writes and the snapshot
   * that it saw.
   */
  QueryRun queried(Plan plan, Bindings bindings) {
    return new QueryRun(plan, bindings, pending.seenBy(plan), snapshot);
  }

  private boolean isManualCommit() throws SQLException {
    return begun || !connection.getAutoCommit();
  }

  boolean isInTransaction() {
    try {
      return isManualCommit() || isEnlisted();
    } catch (SQLException e) {
      return false;
    }
  }

  private boolean isEnlisted() throws SQLException {
    return database != null
        && ManagedTransactions.isActive()
        && database.dialect().hasOpenWrites(connection);
  }

  /** Applies a statement's effect on the transaction or the schema. */
  void follow(Command command) {
    switch (command) {
      case BEGIN -> {
        // In MySQL, BEGIN commits the open transaction.
        pending.mayHaveCommitted();
        begun = true;
      }
      case COMMIT -> committed();
      case ROLLBACK -> rolledBack(null);
      case PARTIAL_ROLLBACK -> pending.rolledBackTo(null);
      case USE -> moved();
      case ADD_TO_SCHEMA, CHANGE_SCHEMA -> {
        changedSchema = isInTransaction();
        forgetSchema();
        pending.mayHaveCommitted();
      }
      case MAY_COMMIT, TRUNCATE, UNKNOWN -> pending.mayHaveCommitted();
      default -> {}
    }
  }

  private void forgetSchema() {
    if (database != null) {
      database.forgetSchema();
    }
  }

  /** Reports a row that was changed through an updatable result. */
  void wroteThroughResult(String query) {
    // "UPDATE SELECT …" cannot be parsed, so it counts as changing any row of the tables that the
    // query names.
    start(List.of(new Run("UPDATE " + query))).succeeded(false);
  }

  /** Counts every table as written when the transaction or the connection ends. */
  void mayWriteUnseen() {
    pending.add(WritePlan.EVERYTHING, null);
  }

  void committed() {
    endTransaction();
    pending.committed();
  }

  /** Reports that auto-commit was turned on, which commits the open transaction. */
  void leftManualCommit() {
    if (!begun) {
      committed();
    } else {
      pending.mayHaveCommitted();
    }
  }

  /** Reports a rollback to a savepoint or, given null, of the whole transaction. */
  void rolledBack(@Nullable Object savepoint) {
    if (savepoint == null) {
      endTransaction();
      pending.rolledBack();
    } else {
      pending.rolledBackTo(savepoint);
    }
  }

  /** Forgets the database, since the connection may have switched to another. */
  void moved() {
    database = null;
  }

  void closed() {
    endTransaction();
    pending.closed();
  }

  private void endTransaction() {
    begun = false;
    snapshot = null;
    if (changedSchema) {
      // While the transaction was open, this connection and the others saw different schemas.
      changedSchema = false;
      forgetSchema();
    }
  }
}
