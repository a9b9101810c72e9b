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

/** Follows one connection: which database it leads to, and where its transactions begin and end. */
final class Session {

  final Watch watch;
  final PendingWrites pending;
  private final Connection connection;
  private @Nullable Database database;

  /** Whether BEGIN has been run, which the driver may not know. */
  private boolean begun;

  private boolean changedSchema;

  /** Null outside a transaction, and before its first statement. */
  private @Nullable Snapshot snapshot;

  /** A text to run, with the parameters that it has. */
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

  /** Returns a query that has just run, with what its transaction let it see. */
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

  /** Follows what a statement does to the transaction or the schema. */
  void follow(Command command) {
    switch (command) {
      case BEGIN -> {
        // MySQL commits what is open.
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

  /** Hears of a row that was changed through the result of a query. */
  void wroteThroughResult(String query) {
    // As a write that cannot be parsed, which changes any row of the tables that it names.
    start(List.of(new Run("UPDATE " + query))).succeeded(false);
  }

  /**
   * Hears that any table may be written, at any time until the transaction or the connection ends.
   */
  void mayWriteUnseen() {
    pending.add(WritePlan.EVERYTHING, null);
  }

  void committed() {
    endTransaction();
    pending.committed();
  }

  /** Hears that auto-commit was turned on, which commits. */
  void leftManualCommit() {
    if (!begun) {
      committed();
    } else {
      pending.mayHaveCommitted();
    }
  }

  /** Takes the savepoint, or null for the whole transaction. */
  void rolledBack(@Nullable Object savepoint) {
    if (savepoint == null) {
      endTransaction();
      pending.rolledBack();
    } else {
      pending.rolledBackTo(savepoint);
    }
  }

  /** Hears that the connection may lead to another database now. */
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
      // Until now, this connection and the others saw different schemas.
      changedSchema = false;
      forgetSchema();
    }
  }
}
