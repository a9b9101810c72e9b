package dev.dollhouse.sql.internal;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Strings;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.settings.Library;
import dev.dollhouse.sql.internal.plan.WritePlan;
import dev.dollhouse.sql.internal.schema.Dialect;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Wraps connections so that their SQL tags and purges one or more caches. It keeps the schema and
 * plans of each database that the connections lead to. Thread-safe.
 */
public final class Watch {
  private static final int MAX_DATABASES = 1000;

  final EarlyWrites earlyWrites = new EarlyWrites();
  private final Supplier<? extends Collection<Engine>> engines;
  private final Predicate<Consumer<Boolean>> ownManager;
  private final Cache<List<@Nullable String>, Database> databases =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_DATABASES).build();

  /** A native image caches nothing, and cannot define the wrappers' classes. */
  private final boolean isNativeImage = Library.isNativeImage();

  /**
   * The last database that was looked up. Most watches have only one, so this saves each connection
   * a lookup.
   */
  private volatile @Nullable Located last;

  private record Located(@Nullable String url, @Nullable String catalog, Database database) {}

  /**
   * Creates a watch.
   *
   * @param engines supplies the caches to purge. While it supplies none, only {@link EarlyWrites}
   *     sees the statements.
   */
  public Watch(Supplier<? extends Collection<Engine>> engines) {
    this(engines, action -> false);
  }

  /**
   * Creates a watch that also knows the caller's transaction manager.
   *
   * @param ownManager does for that manager what {@link ManagedTransactions#onEnd} does
   */
  public Watch(
      Supplier<? extends Collection<Engine>> engines, Predicate<Consumer<Boolean>> ownManager) {
    this.engines = engines;
    this.ownManager = ownManager;
  }

  /**
   * Returns a wrapper that reports the connection's SQL, or the connection itself if it is already
   * watched.
   */
  public Connection connection(Connection connection) {
    return connection instanceof Watched || isNativeImage
        ? connection
        : WatchedConnection.of(connection, this);
  }

  /**
   * Returns the original of a connection that this watch wrapped, for a pool that wants its own
   * object back.
   */
  public Connection original(Connection connection) {
    return own(connection).map(own -> own.target).orElse(connection);
  }

  /** Reports that a connection has gone back to its owner without being closed. */
  public void returned(Connection connection) {
    own(connection).ifPresent(own -> own.session.closed());
  }

  /**
   * Purges a connection's latest writes before their commit, in case its owner commits them without
   * going through the wrapper.
   */
  public void purgeEarly(Connection connection) {
    own(connection).ifPresent(own -> own.session.pending.purgeEarly());
  }

  private Optional<WatchedConnection> own(Connection connection) {
    return connection instanceof WatchedConnection watched && watched.session.watch == this
        ? Optional.of(watched)
        : Optional.empty();
  }

  /** See {@link ManagedTransactions#onEnd}. */
  boolean onManagedEnd(Consumer<Boolean> action) {
    return ownManager.test(action) || ManagedTransactions.onEnd(action);
  }

  /** Purges every entry that ran a query, if something was written before the cache existed. */
  public void purgeEarlyWrites() {
    if (earlyWrites.any()) {
      purgeAllReads();
    }
  }

  /** Purges every entry that ran a query. */
  void purgeAllReads() {
    var unknown = new Transaction(this);
    unknown.add(WritePlan.EVERYTHING, null);
    unknown.commit();
  }

  Collection<Engine> engines() {
    return engines.get();
  }

  /** Returns the database that a connection leads to. A routing data source has several. */
  Database databaseOf(Connection connection, long now) throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    String url = metadata.getURL();
    Located known = last;
    boolean isSameUrl = known != null && url != null && url.equals(known.url);
    Dialect dialect = known != null && isSameUrl ? known.database.dialect() : Dialect.of(metadata);
    String catalog = dialect.spansCatalogs() ? Strings.emptyToNull(connection.getCatalog()) : null;
    if (known != null && isSameUrl && Objects.equals(catalog, known.catalog)) {
      return known.database;
    }
    Database found =
        databases.get(Arrays.asList(url, catalog), unused -> new Database(dialect, catalog, now));
    last = new Located(url, catalog, found);
    return found;
  }
}
