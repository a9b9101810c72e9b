package dev.dollhouse.sql;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.context.SqlPlugins;
import dev.dollhouse.internal.web.Views;
import dev.dollhouse.sql.internal.Watch;
import dev.dollhouse.sql.internal.WatchedDataSource;
import java.util.List;
import javax.sql.DataSource;

/**
 * Keeps a cache in step with a database by watching the SQL on a data source, whichever library
 * issues it. A query tags the block, page or value that is being computed. When a write commits, it
 * purges the entries whose queries it may affect.
 *
 * <p>Wrap the pool once, and use the result everywhere. The Spring Boot starter does this for you.
 *
 * <pre>{@code
 * DataSource dataSource = SqlWatch.wrap(pool, cache);
 * }</pre>
 */
public final class SqlWatch {
  private static final boolean SERVLET = Frameworks.has("jakarta.servlet.Filter");

  private SqlWatch() {}

  /**
   * Returns a watched data source to use in place of the given one. Its {@code unwrap} method still
   * gives access to the original.
   */
  public static DataSource wrap(DataSource dataSource, FragmentCache cache) {
    List<Engine> engines = List.of(cache.engine());
    SqlPlugins.add(requireNonNull(dataSource));
    return new WatchedDataSource(dataSource, new Watch(() -> engines));
  }

  /**
   * Like {@link #wrap(DataSource, FragmentCache)}, with the cache of the current web application.
   *
   * @throws IllegalStateException if the caller is not in a running web application, or the
   *     application has no cache yet
   */
  public static DataSource wrap(DataSource dataSource) {
    FragmentCache cache = SERVLET ? Views.cache(null) : null;
    if (cache == null) {
      throw new IllegalStateException(
          "SqlWatch.wrap(dataSource) has found no web application's cache. Call it from a listener, a servlet or a"
              + " Spring bean of a WAR, or pass the cache: SqlWatch.wrap(dataSource, cache).");
    }
    return wrap(dataSource, cache);
  }
}
