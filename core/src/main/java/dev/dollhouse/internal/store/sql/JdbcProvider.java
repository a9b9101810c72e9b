package dev.dollhouse.internal.store.sql;

import com.google.common.base.Ascii;
import dev.dollhouse.spi.RemoteStore;
import dev.dollhouse.spi.RemoteStoreProvider;
import java.util.Set;

/** Opens a database from a JDBC URL. */
public final class JdbcProvider implements RemoteStoreProvider {
  @Override
  public Set<String> schemes() {
    return Set.of("jdbc");
  }

  @Override
  public void check(String url) {
    var unused = Connections.Own.driverFor(normalize(url));
  }

  @Override
  public RemoteStore open(String url, Context context) {
    String normal = normalize(url);
    return new SqlStore(
        new Connections.Own(Connections.Own.driverFor(normal), normal),
        context.namespace(),
        context.maxSize(),
        context.clock());
  }

  /** Puts {@code jdbc:name} in lower case, since drivers accept no other spelling. */
  private static String normalize(String url) {
    int name = Math.max(0, url.indexOf(':', "jdbc:".length()));
    return Ascii.toLowerCase(url.substring(0, name)) + url.substring(name);
  }
}
