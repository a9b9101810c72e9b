package dev.dollhouse.internal.store.sql;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.dollhouse.internal.store.Secrets;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Queue;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import javax.sql.DataSource;

/** Where connections come from: the application's {@code DataSource}, or a URL. */
public sealed interface Connections {
  Connection borrow() throws SQLException;

  /** Takes a connection back. One that has failed is not used again. */
  void release(Connection connection, boolean healthy) throws SQLException;

  default Secrets secrets() {
    return new Secrets(List.of());
  }

  default void close() {}

  /** Borrows from the application, for one call at a time. */
  record Borrowed(DataSource source) implements Connections {
    @Override
    public Connection borrow() throws SQLException {
      return source.getConnection();
    }

    @Override
    public void release(Connection connection, boolean healthy) throws SQLException {
      connection.close();
    }
  }

  /** Opens connections as the store's few threads need them, and keeps them. */
  final class Own implements Connections {
    private static final Pattern PASSWORD =
        Pattern.compile("(?i)(?:password\\d?=|pwd=)([^&;]+)|//[^/:@]*:([^@]+)@");

    private final Driver driver;
    private final String url;

    /** First in, first out, so that polls use every connection and none times out. */
    private final Queue<Connection> idle = new ConcurrentLinkedQueue<>();

    private volatile boolean closed;

    public Own(Driver driver, String url) {
      this.driver = driver;
      this.url = url;
    }

    /**
     * Finds a URL's driver. {@code DriverManager} would not, for one in {@code WEB-INF/lib}.
     *
     * @throws IllegalArgumentException if none accepts it
     */
    public static Driver driverFor(String url) {
      return Streams.stream(ServiceLoader.load(Driver.class))
          .filter(each -> accepts(each, url))
          .findFirst()
          .orElseThrow(
              () ->
                  new IllegalArgumentException(
                      "is a JDBC URL that no driver accepts. Check it, and add the database's driver to the application."));
    }

    private static boolean accepts(Driver driver, String url) {
      try {
        return driver.acceptsURL(url);
      } catch (SQLException e) {
        return false;
      }
    }

    @Override
    public Connection borrow() throws SQLException {
      Connection connection = idle.poll();
      return connection == null ? driver.connect(url, timeouts()) : connection;
    }

    /**
     * Returns the driver's timeouts that the URL does not set. Without them, a server that accepts
     * a connection and then says nothing would hold a thread for ever.
     */
    private Properties timeouts() {
      Map<String, String> timeouts =
          switch (url.substring(0, url.indexOf(':', "jdbc:".length()) + 1)) {
            case "jdbc:postgresql:" -> Map.of("connectTimeout", "4", "socketTimeout", "4");
            case "jdbc:mariadb:", "jdbc:mysql:" ->
                Map.of("connectTimeout", "4000", "socketTimeout", "4000");
            case "jdbc:h2:" -> Map.of("NETWORK_TIMEOUT", "10000");
            default -> Map.of();
          };
      var properties = new Properties();
      String given = Ascii.toLowerCase(url);
      properties.putAll(
          Maps.filterKeys(timeouts, name -> !given.contains(Ascii.toLowerCase(name) + '=')));
      return properties;
    }

    @Override
    public void release(Connection connection, boolean healthy) {
      if (healthy) {
        idle.add(connection);
      }
      if (!healthy || closed) {
        // Whatever broke this connection has most likely broken the idle ones too.
        closeIdle();
      }
      if (!healthy) {
        discard(connection);
      }
    }

    @Override
    public Secrets secrets() {
      List<String> hidden = Lists.newArrayList(url);
      PASSWORD
          .matcher(url)
          .results()
          .forEach(found -> hidden.add(requireNonNullElse(found.group(1), found.group(2))));
      return new Secrets(hidden);
    }

    @Override
    public void close() {
      closed = true;
      closeIdle();
    }

    private void closeIdle() {
      for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
        discard(connection);
      }
    }

    private static void discard(Connection connection) {
      try {
        connection.close();
      } catch (SQLException e) {
        // It is broken already.
      }
    }
  }
}
