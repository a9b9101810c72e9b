package dev.dollhouse.sql.internal;

import com.google.common.collect.Iterables;
import dev.dollhouse.internal.block.DataReads;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.sql.internal.plan.Command;
import dev.dollhouse.sql.internal.plan.Plan;
import dev.dollhouse.sql.internal.plan.WritePlan;
import dev.dollhouse.sql.internal.text.Bindings;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reports the statements of one connection: queries to what is being cached, and writes to their
 * transaction.
 */
final class Session {

  /** The states after which a statement may have taken effect: a lost connection, or a timeout. */
  private static final Pattern IN_DOUBT = Pattern.compile("08.*|57.*|HY.*|70100|40003|null");

  private final Watch watch;
  private final Connection connection;
  private final PendingWrites pending;
  private @Nullable Database database;

  /** Whether BEGIN has been run, which the driver may not know. */
  private boolean begun;

  private boolean changedSchema;

  /** A text to run, with the parameters that it has. */
  @SuppressWarnings("ArrayRecordComponent")
  record Run(String sql, @Nullable Object[] parameters) {}

  /** One statement of a run. */
  private record Bound(Step step, Bindings bindings) {}

  /** One call to execute. */
  static final class Outcome {
    private final List<Bound> statements;
    private final @Nullable DataReads reads;
    private final long startNanos;
    private @Nullable QueryRun recorded;

    private Outcome(List<Bound> statements, @Nullable DataReads reads, long startNanos) {
      this.statements = statements;
      this.reads = reads;
      this.startNanos = startNanos;
    }

    /** Returns its one query, if the rows of that are worth following. */
    @Nullable QueryRun recorded() {
      return recorded;
    }
  }

  Session(Watch watch, Connection connection) {
    this.watch = watch;
    this.connection = connection;
    this.pending = new PendingWrites(watch);
  }

  /** Plans what is about to run, which may read the schema. */
  Outcome start(List<Run> runs) {
    List<Bound> statements = new ArrayList<>(runs.size());
    try {
      Engine engine = Iterables.getFirst(watch.engines(), null);
      if (engine == null) {
        watch.earlyWrites.add(runs);
        return new Outcome(List.of(), null, 0);
      }
      long now = engine.now();
      Database known = database != null ? database : watch.databaseOf(connection, now);
      database = known;
      for (Run run : runs) {
        known
            .stepsOf(run.sql, connection, now)
            .forEach(
                step ->
                    statements.add(new Bound(step, new Bindings(step.slots(), run.parameters))));
      }
      if (statements.stream().anyMatch(each -> each.step.command() == Command.OWN)) {
        return new Outcome(List.of(), null, 0);
      } else if (!statements.isEmpty()
          && !statements.get(0).step.plan().reads().isEmpty()
          && known.findsChangedSchema(connection, now)) {
        commitNow(WritePlan.EVERYTHING);
      }
    } catch (SQLException | RuntimeException e) {
      Failures.report(e);
      statements.add(new Bound(Step.UNKNOWN.get(0), new Bindings(List.of(), new Object[0])));
    }
    DataReads reads = DataReads.current();
    return new Outcome(statements, reads, reads == null ? 0 : System.nanoTime());
  }

  /** Takes whether the driver says that no row has changed. */
  void succeeded(Outcome outcome, boolean changedNothing) {
    boolean single = outcome.statements.size() == 1;
    report(
        outcome,
        !(single && changedNothing && outcome.statements.get(0).step.plan().countTellsAll()));
  }

  /**
   * One statement that the database refuses has no effect, but those before it in a batch may have.
   */
  void failed(Outcome outcome, Throwable failure, boolean isBatch) {
    boolean refused =
        failure instanceof SQLException e
            && !IN_DOUBT.matcher(String.valueOf(e.getSQLState())).matches();
    boolean isAtomic =
        !isBatch
            && outcome.statements.size() == 1
            && outcome.statements.get(0).step.plan().countTellsAll();
    report(outcome, !(refused && isAtomic));
    if (outcome.reads != null) {
      // The application may catch it, and what it shows then is no result of the data.
      outcome.reads.refuse(NotCached.NOTHING_TO_FIX);
    }
    if (outcome.statements.size() > 1) {
      // It is not known how far it came.
      pending.mayHaveCommitted();
    }
  }

  private void report(Outcome outcome, boolean mayHaveWritten) {
    DataReads reads = outcome.reads;
    try {
      if (reads != null) {
        reads.countStatement(System.nanoTime() - outcome.startNanos);
      }
      Transaction own = null;
      boolean open = false;
      for (Bound statement : outcome.statements) {
        Plan plan = statement.step.plan();
        if (reads != null && plan.isRead()) {
          var query = new QueryRun(plan, statement.bindings, pending.seenBy(plan));
          outcome.recorded = outcome.statements.size() == 1 && reads.isRecording() ? query : null;
          reads.add(query);
        }
        if (reads != null && !plan.writes().isEmpty()) {
          reads.noteWrite();
        }
        if (mayHaveWritten && !plan.writes().isEmpty()) {
          open = open || (own == null && isInTransaction());
          own = own != null || open ? own : new Transaction(watch);
          for (WritePlan write : plan.writes()) {
            if (own != null) {
              own.add(write, statement.bindings);
            } else {
              pending.add(write, statement.bindings);
            }
          }
        }
        own = follow(statement.step.command(), own);
        open &= statement.step.command() == Command.DATA;
      }
      if (own != null) {
        pending.autoCommitted(own);
      }
    } catch (RuntimeException | LinkageError e) {
      Failures.report(e);
      mayWriteUnseen();
      pending.mayHaveCommitted();
    }
  }

  private boolean isInTransaction() {
    try {
      return begun || !connection.getAutoCommit() || isEnlisted();
    } catch (SQLException e) {
      return false;
    }
  }

  private boolean isEnlisted() throws SQLException {
    return database != null
        && ManagedTransactions.isActive()
        && database.dialect().hasOpenWrites(connection);
  }

  /**
   * Follows a command, given the writes so far that commit by themselves, and returns those that
   * still do.
   */
  private @Nullable Transaction follow(Command command, @Nullable Transaction own) {
    switch (command) {
      case BEGIN -> {
        // MySQL commits what is open.
        pending.mayHaveCommitted();
        begun = true;
        if (own != null) {
          pending.autoCommitted(own);
        }
        return null;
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
    return own;
  }

  private void forgetSchema() {
    if (database != null) {
      database.forgetSchema();
    }
  }

  private void commitNow(WritePlan write) {
    var alone = new Transaction(watch);
    alone.add(write, null);
    alone.commit();
  }

  /** Hears of a row that was changed through the result of a query. */
  void wroteThroughResult(String query) {
    // As a write that cannot be parsed, which changes any row of the tables that it names.
    succeeded(start(List.of(new Run("UPDATE " + query, new Object[0]))), false);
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

  void purgeEarly() {
    pending.purgeEarly();
  }

  void mayHaveCommitted() {
    pending.mayHaveCommitted();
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

  void saved(Object savepoint) {
    pending.saved(savepoint);
  }

  /** Hears that the connection may lead to another database now. */
  void moved() {
    database = null;
  }

  void closed() {
    endTransaction();
    pending.closed();
  }

  /** Until now, this connection and the others saw different schemas. */
  private void endTransaction() {
    begun = false;
    if (changedSchema) {
      changedSchema = false;
      forgetSchema();
    }
  }
}
