package dev.dollhouse.hibernate;

import java.lang.ref.WeakReference;
import org.hibernate.StatelessSession;
import org.hibernate.engine.jdbc.batch.spi.Batch;
import org.hibernate.engine.jdbc.batch.spi.BatchBuilder;
import org.hibernate.engine.jdbc.mutation.MutationExecutor;
import org.hibernate.engine.jdbc.mutation.spi.MutationExecutorService;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes the statements by which Hibernate saves entities and collections, as opposed to native
 * SQL or bulk updates. Hibernate fires events for those statements, which allow more exact purges
 * than their SQL does.
 */
final class OwnWrites {
  private static final ThreadLocal<@Nullable SharedSessionContractImplementor> WRITING =
      new ThreadLocal<>();
  private static final ThreadLocal<@Nullable WeakReference<SharedSessionContractImplementor>> LAST =
      new ThreadLocal<>();

  private OwnWrites() {}

  /** Returns the session that is saving an entity or collection on this thread, or null. */
  static @Nullable SharedSessionContractImplementor writingSession() {
    return WRITING.get();
  }

  /**
   * Returns the stateless session that last wrote on this thread, for an event that names no
   * session.
   */
  static @Nullable SharedSessionContractImplementor lastSession() {
    WeakReference<SharedSessionContractImplementor> last = LAST.get();
    return last == null ? null : last.get();
  }

  static MutationExecutorService marking(MutationExecutorService real) {
    return (batchKey, operations, session) -> {
      if (session instanceof StatelessSession) {
        LAST.set(new WeakReference<>(session));
      }
      return marking(
          MutationExecutor.class, real.createExecutor(batchKey, operations, session), session);
    };
  }

  /** Marks batches too, since the last statements of a batch run after their executor has ended. */
  static BatchBuilder marking(BatchBuilder real) {
    return (key, size, statements, coordinator) -> {
      Batch batch = real.buildBatch(key, size, statements, coordinator);
      return coordinator.getJdbcSessionOwner() instanceof SharedSessionContractImplementor session
          ? marking(Batch.class, batch, session)
          : batch;
    };
  }

  private static <T> T marking(Class<T> type, T real, SharedSessionContractImplementor session) {
    return Decorator.wrap(
        type,
        real,
        call -> {
          if (!call.name().equals("execute")) {
            return call.proceed();
          }
          SharedSessionContractImplementor outer = WRITING.get();
          WRITING.set(session);
          try {
            return call.proceed();
          } finally {
            WRITING.set(outer);
          }
        });
  }
}
