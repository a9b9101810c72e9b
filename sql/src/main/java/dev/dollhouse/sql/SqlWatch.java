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
 * Watches the SQL on a data source, whatever library writes it. A query tags the block, page or
 * value that is being made, and a write purges what it affects after its commit. The Spring Boot
 * starter does this by itself.
 *
 * <pre>{@code
 * DataSource dataSource = SqlWatch.wrap(pool, cache);
 * }</pre>
 */
public final class SqlWatch {
  private static final boolean SERVLET = Frameworks.has("jakarta.servlet.Filter");

  private SqlWatch() {}

  /** Returns the data source to use in place of the given one, which {@code unwrap} still gives. */
  public static DataSource wrap(DataSource dataSource, FragmentCache cache) {
    List<Engine> engines = List.of(cache.engine());
    SqlPlugins.add(requireNonNull(dataSource));
    return new WatchedDataSource(dataSource, new Watch(() -> engines));
  }

  /**
   * Like {@link #wrap(DataSource, FragmentCache)}, for the cache that a WAR gets by itself.
   *
   * @throws IllegalStateException if this is no running web application, or it has no cache yet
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
