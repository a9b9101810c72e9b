package dev.dollhouse.sql.internal;

import dev.dollhouse.internal.block.DataReads;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.sql.internal.plan.Command;
import dev.dollhouse.sql.internal.plan.Plan;
import dev.dollhouse.sql.internal.plan.WritePlan;
import dev.dollhouse.sql.internal.text.Bindings;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One call of a statement's {@code execute} method or the like. It reports queries to whatever is
 * being cached, and writes to their transaction.
 */
final class Execution {

  /**
   * The SQL states after which a failed statement may still have taken effect: an unexpected kind
   * of result, a lost connection, or a timeout.
   */
  private static final Pattern IN_DOUBT = Pattern.compile("0[128].*|57.*|HY.*|70100|40003|null");

  private final Session session;
  private final List<Bound> statements;
  private final @Nullable DataReads reads;
  private final long startNanos;
  private @Nullable QueryRun recorded;

  /** One statement with its values. */
  record Bound(Step step, Bindings bindings) {
    Bound(Step step, @Nullable Object[] parameters) {
      this(step, new Bindings(step.slots(), parameters));
    }
  }

  Execution(Session session, List<Bound> statements, @Nullable DataReads reads) {
    this.session = session;
    this.statements = statements;
    this.reads = reads;
    this.startNanos = reads == null ? 0 : System.nanoTime();
  }

  /**
   * Returns the query whose returned rows should be noted. Null unless this is a single query and
   * an entry is being recorded.
   */
  @Nullable QueryRun recorded() {
    return recorded;
  }

  /**
   * Reports a call that succeeded.
   *
   * @param changedNothing whether the driver reported an update count of zero
   */
  void succeeded(boolean changedNothing) {
    report(!(changedNothing && isOnePlainStatement()));
  }

  /**
   * Reports a call that failed. A single statement that the database refused has written nothing,
   * but the earlier statements of a batch may have.
   */
  void failed(Throwable failure, boolean isBatch) {
    boolean refused =
        failure instanceof SQLException e
            && !IN_DOUBT.matcher(String.valueOf(e.getSQLState())).matches();
    report(!(refused && !isBatch && isOnePlainStatement()));
    if (reads != null) {
      // The application may catch the error and show a fallback, which must not be cached.
      reads.refuse(NotCached.NOTHING_TO_FIX);
    }
    if (statements.size() > 1) {
      // It is not known which statements ran, and one of them may have committed.
      session.pending.mayHaveCommitted();
    }
  }

  private boolean isOnePlainStatement() {
    return statements.size() == 1 && statements.get(0).step.plan().countTellsAll();
  }

  private void report(boolean mayHaveWritten) {
    try {
      if (reads != null) {
        reportTo(reads);
      }
      reportWrites(mayHaveWritten);
    } catch (RuntimeException | LinkageError e) {
      Failures.report(e);
      session.mayWriteUnseen();
      session.pending.mayHaveCommitted();
    }
  }

  private void reportTo(DataReads reads) {
    reads.countStatement(System.nanoTime() - startNanos);
    for (Bound statement : statements) {
      Plan plan = statement.step.plan();
      if (plan.isRead()) {
        QueryRun query = session.queried(plan, statement.bindings);
        recorded = statements.size() == 1 && reads.isRecording() ? query : null;
        reads.add(query);
      }
      if (!plan.writes().isEmpty()) {
        reads.noteWrite();
      }
    }
  }

  /**
   * Adds the writes to the open transaction. In auto-commit mode it purges them at once, a whole
   * batch together.
   */
  private void reportWrites(boolean mayHaveWritten) {
    Transaction autoCommitted = null;
    boolean inTransaction = false;
    for (Bound statement : statements) {
      for (WritePlan write :
          mayHaveWritten ? statement.step.plan().writes() : List.<WritePlan>of()) {
        inTransaction = inTransaction || (autoCommitted == null && session.isInTransaction());
        if (inTransaction) {
          session.pending.add(write, statement.bindings);
        } else {
          autoCommitted = autoCommitted != null ? autoCommitted : new Transaction(session.watch);
          autoCommitted.add(write, statement.bindings);
        }
      }
      Command command = statement.step.command();
      session.follow(command);
      inTransaction &= command == Command.DATA;
      if (command == Command.BEGIN && autoCommitted != null) {
        session.pending.autoCommitted(autoCommitted);
        autoCommitted = null;
      }
    }
    if (autoCommitted != null) {
      session.pending.autoCommitted(autoCommitted);
    }
  }
}
