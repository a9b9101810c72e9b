package dev.dollhouse.internal.block;

import dev.dollhouse.internal.finding.FindingKind;
import dev.dollhouse.internal.store.Entry;

/**
 * Hears what blocks do, for reports and meters. It is called on the request's thread, with the
 * request state muted, and must be quick and not throw.
 */
public interface Observer {
  void hit(Block block, RequestState state, Entry entry);

  void rendered(Render render);

  /** Hears that a request could not use the cache for a block. */
  default void bypassed(Block block) {}

  /** Hears of a round trip to the shared store. */
  default void fetched(Block block, RequestState state) {}

  /** An observer that can also step in. There is one in dev mode, and none otherwise. */
  interface Inspector extends Observer {
    /** Hears how long it took to find an entry. */
    void lookedUp(Block block, long nanos);

    /**
     * Hears of a SQL statement from within the call that runs it. A write may be reported twice.
     */
    void ranSql(RequestState state, boolean writes);

    /** Tells whether to render a hit again, to compare the two. */
    boolean rechecks(Block block, RequestState state, Entry entry);

    /**
     * Reports a warning about a block, in place of the log. The parameters are those of {@link
     * Block#advise}.
     */
    void warn(Block block, FindingKind kind, Object subject, String problem, String fix);
  }
}
