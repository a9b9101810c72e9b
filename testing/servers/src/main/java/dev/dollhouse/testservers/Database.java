package dev.dollhouse.testservers;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * A SQL server. A JVM has one of each kind, which starts when first asked for and ends with the
 * JVM, so a test that freezes or kills one must bring it back.
 */
public abstract sealed class Database permits Postgres, MariaDb, H2 {
  /** The password in every URL. */
  public static final String PASSWORD = "sql-s3cret";

  static final String OWNER = "shop";

  private static final Map<String, Database> STARTED = new HashMap<>();
  private static final AtomicInteger NUMBERS = new AtomicInteger();

  public static Database postgres() {
    return shared("postgres", Postgres::new);
  }

  public static Database mariadb() {
    return shared("mariadb", MariaDb::new);
  }

  /** Returns H2 in this JVM's memory, which cannot be frozen, killed or restarted. */
  public static Database h2() {
    return shared("h2", H2::new);
  }

  private static synchronized Database shared(String name, Supplier<Database> start) {
    return STARTED.computeIfAbsent(name, unused -> start.get());
  }

  /** Runs statements on a connection of their own. */
  public static void execute(String url, String... statements) {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Creates an empty database, and returns its JDBC URL with its owner's credentials. */
  public final String newDatabase() {
    String name = "shop" + NUMBERS.incrementAndGet();
    create(name);
    return url(name, OWNER);
  }

  /**
   * Takes a URL from {@link #newDatabase}, and returns one for a new user who may read and write
   * the tables that it now has, and create none.
   */
  public final String newRestrictedUser(String url) {
    String user = "clerk" + NUMBERS.incrementAndGet();
    execute(url, restrictedUser(user));
    return url.replaceFirst("(?i)(?<=user=)" + OWNER, user);
  }

  /** Stops the server's processes with SIGSTOP: connections stay open, and nothing is answered. */
  public final void freeze() {
    process().freeze();
  }

  public final void thaw() {
    process().thaw();
  }

  /** Ends the server as a crash would: connections are refused until a restart. */
  public final void kill() {
    process().kill();
  }

  /** Kills the server if it runs, and starts it on the same port with what was committed. */
  public final void restart() {
    process().start();
  }

  abstract void create(String database);

  abstract String url(String database, String user);

  /** Returns the statements that make the user of {@link #newRestrictedUser}. */
  abstract String[] restrictedUser(String user);

  abstract ServerProcess process();
}
