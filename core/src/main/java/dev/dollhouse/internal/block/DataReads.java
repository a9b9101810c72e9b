package dev.dollhouse.internal.block;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Where the data that this thread reads is reported, so that what is being cached gets its tags.
 */
public interface DataReads {

  /** A query that has run. Its rows may still be coming, so it is asked for its tags later. */
  interface Query {
    void addTagsTo(Collection<String> tags);

    /** Returns a query that holds no values, and that is purged whenever this one would be. */
    default Query widened() {
      return this;
    }
  }

  /** Returns null if nothing that this thread reads can reach the cache. */
  static @Nullable DataReads current() {
    RequestState state = RequestState.current();
    return state == null || !state.engine().isOn() ? null : state.loads();
  }

  /** Tells whether an entry is being made from what is read now, so that exact tags pay. */
  boolean isRecording();

  void add(Query query);

  /** Counts a SQL statement, with the time that it took. */
  void countStatement(long nanos);

  /** Keeps what is being made out of the store. */
  void refuse(NotCached why);
}
