package dev.dollhouse.internal.block;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Receives the queries and entities that the current thread reads, so that the entries being made
 * get their tags. The SQL watch and the Hibernate module report here.
 */
public interface DataReads {
  /**
   * A query that has run. Its rows may still be coming, so it is asked for its tags later, and
   * perhaps by another thread.
   */
  interface Query {
    void addTagsTo(Collection<String> tags);

    /**
     * Returns how long its result may be shown, in milliseconds since the epoch. It is asked after
     * {@link #addTagsTo}.
     */
    default long freshUntil() {
      return Long.MAX_VALUE;
    }

    /**
     * Returns a coarser form that takes less memory, such as the whole table for a query by id.
     * Every write that purges this query also purges that one.
     */
    default Query widened() {
      return this;
    }
  }

  /** Returns null if nothing that this thread reads can reach the cache. */
  static @Nullable DataReads current() {
    RequestState state = RequestState.current();
    if (state == null) {
      return WorkerReads.current();
    }
    return state.engine().isOn() ? state.loads() : null;
  }

  /** Tells whether an entry is being made from what is read now, so that exact tags pay. */
  boolean isRecording();

  void add(Query query);

  /** Notes a loaded entity. It does not tag a render on this thread, which the caller must do. */
  void addEntity(Object entity);

  /** Counts a SQL statement, with the time that it took. */
  void countStatement(long nanos);

  /** Notes that a statement changes data, so that dev mode does not advise skipping it. */
  default void noteWrite() {}

  /** Keeps the entries that are being made out of the store. */
  void refuse(NotCached why);
}
