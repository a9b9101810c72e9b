package dev.dollhouse.hibernate;

import com.google.common.collect.MapMaker;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.purge.Stamp;
import java.util.Map;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.resource.transaction.spi.TransactionCoordinator;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the purge log's position when each session opened. No data that the session loads from
 * the database is older than that.
 */
final class SessionAges {
  private final Map<TransactionCoordinator, Stamp> opened = new MapMaker().weakKeys().makeMap();

  void add(TransactionCoordinator ofSession, Engine engine) {
    opened.put(ofSession, engine.stampOf(null));
  }

  /** Returns the position when a session opened, or null if no cache was attached then. */
  @Nullable Stamp of(SharedSessionContractImplementor session) {
    return opened.get(session.getTransactionCoordinator());
  }
}
