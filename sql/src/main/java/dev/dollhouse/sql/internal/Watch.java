package dev.dollhouse.sql.internal;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Strings;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.sql.internal.plan.WritePlan;
import dev.dollhouse.sql.internal.schema.Dialect;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Watches connections for some caches. It keeps what it learns of each database that they lead to.
 * Thread-safe.
 */
public final class Watch {
  private static final int MAX_DATABASES = 1000;

  final EarlyWrites earlyWrites = new EarlyWrites();
  private final Supplier<? extends Collection<Engine>> engines;
  private final Predicate<Consumer<Boolean>> ownManager;
  private final Cache<List<@Nullable String>, Database> databases =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_DATABASES).build();

  /** Takes what gives the caches to purge. While it gives none, statements pass unseen. */
  public Watch(Supplier<? extends Collection<Engine>> engines) {
    this(engines, action -> false);
  }

  /** Also takes what does {@link ManagedTransactions#onEnd} for a manager that the caller knows. */
  public Watch(
      Supplier<? extends Collection<Engine>> engines, Predicate<Consumer<Boolean>> ownManager) {
    this.engines = engines;
    this.ownManager = ownManager;
  }

  /** Returns a connection that does all that the given one does, and reports it. */
  public Connection connection(Connection connection) {
    return connection instanceof Watched
        ? connection
        : new WatchedConnection(this, connection).proxy();
  }

  /** Returns what {@link #connection} was given, for a pool that wants its own object back. */
  public Connection below(Connection connection) {
    return own(connection).map(own -> own.connection).orElse(connection);
  }

  /** Hears that a connection has gone back to its owner without being closed. */
  public void returned(Connection connection) {
    own(connection).ifPresent(own -> own.session.closed());
  }

  /** Purges a connection's latest writes now as well, since its owner may commit them unseen. */
  public void purgeEarly(Connection connection) {
    own(connection).ifPresent(own -> own.session.pending.purgeEarly());
  }

  private Optional<WatchedConnection> own(Connection connection) {
    return Proxy.isProxyClass(connection.getClass())
            && Proxy.getInvocationHandler(connection) instanceof WatchedConnection watched
            && watched.watch == this
        ? Optional.of(watched)
        : Optional.empty();
  }

  /** See {@link ManagedTransactions#onEnd}. */
  boolean onManagedEnd(Consumer<Boolean> action) {
    return ownManager.test(action) || ManagedTransactions.onEnd(action);
  }

  /** Purges all that came from SQL, if something was written while there was no cache. */
  public void purgeEarlyWrites() {
    if (earlyWrites.any()) {
      purgeAllReads();
    }
  }

  /** Purges all that came from SQL. */
  void purgeAllReads() {
    var unknown = new Transaction(this);
    unknown.add(WritePlan.EVERYTHING, null);
    unknown.commit();
  }

  Collection<Engine> engines() {
    return engines.get();
  }

  /** A routing data source leads to several. */
  Database databaseOf(Connection connection, long now) throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    Dialect dialect = Dialect.of(metadata);
    String catalog = dialect.spansCatalogs() ? Strings.emptyToNull(connection.getCatalog()) : null;
    return databases.get(
        Arrays.asList(metadata.getURL(), catalog), unused -> new Database(dialect, catalog, now));
  }
}
