package dev.dollhouse.hibernate;

import dev.dollhouse.internal.context.SqlPlugins;
import dev.dollhouse.sql.internal.Watch;
import dev.dollhouse.sql.internal.Watched;
import java.sql.Connection;
import javax.sql.DataSource;
import org.hibernate.SessionEventListener;
import org.hibernate.engine.jdbc.connections.spi.ConnectionProvider;
import org.hibernate.engine.jdbc.spi.JdbcCoordinator;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.resource.jdbc.internal.LogicalConnectionProvidedImpl;
import org.hibernate.service.spi.Wrapped;

/** Puts each connection that Hibernate uses through the SQL watch, unless it is watched already. */
final class WatchedConnections {
  private WatchedConnections() {}

  /**
   * Wraps a provider so that its connections are watched. When a connection is released, the
   * provider gets its own unwrapped object back.
   */
  static <P extends Wrapped> P of(Class<P> type, P provider, Watch watch) {
    SqlPlugins.add(provider);
    if (provider instanceof ConnectionProvider && hasWatchedSource(provider)) {
      return provider;
    }
    return Decorator.wrap(
        type,
        provider,
        call -> {
          int last = call.arguments.length - 1;
          if (last >= 0 && call.arguments[last] instanceof Connection returned) {
            call.arguments[last] = watch.original(returned);
            try {
              return call.proceed();
            } finally {
              watch.returned(returned);
            }
          }
          Object result = call.proceed();
          return result instanceof Connection given ? watch.connection(given) : result;
        });
  }

  private static boolean hasWatchedSource(Wrapped provider) {
    try {
      return provider.isUnwrappableAs(DataSource.class)
          && provider.unwrap(DataSource.class) instanceof Watched;
    } catch (RuntimeException e) {
      // An application's own provider may leave these unimplemented. Watching twice is harmless.
      return false;
    }
  }

  /** Watches the connection of a new session, if the application has supplied one. */
  static void watchSupplied(
      SharedSessionContractImplementor session, JdbcCoordinator jdbc, Watch watch) {
    if (jdbc.getLogicalConnection() instanceof LogicalConnectionProvidedImpl logical) {
      Connection watched = watch.connection(logical.manualDisconnect());
      logical.manualReconnect(watched);
      session.getEventListenerManager().addListener(new Supplied(session, watched, watch));
    }
  }

  /**
   * The application may commit its own connection at any time, and the watch cannot see that. So
   * writes outside the session's transactions are purged at once, and again when it closes.
   */
  @SuppressWarnings("serial") // A session does not serialize its listeners.
  private record Supplied(SharedSessionContractImplementor session, Connection watched, Watch watch)
      implements SessionEventListener {
    @Override
    public void jdbcExecuteStatementEnd() {
      if (!session.isTransactionInProgress()) {
        watch.purgeEarly(watched);
      }
    }

    @Override
    public void jdbcExecuteBatchEnd() {
      jdbcExecuteStatementEnd();
    }

    @Override
    public void end() {
      watch.returned(watched);
    }
  }
}
