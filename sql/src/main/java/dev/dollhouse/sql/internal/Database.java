package dev.dollhouse.sql.internal;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Throwables;
import com.google.common.collect.Sets;
import dev.dollhouse.internal.key.Heap;
import dev.dollhouse.sql.internal.plan.Command;
import dev.dollhouse.sql.internal.plan.Plan;
import dev.dollhouse.sql.internal.plan.Planner;
import dev.dollhouse.sql.internal.schema.Catalog;
import dev.dollhouse.sql.internal.schema.Dialect;
import dev.dollhouse.sql.internal.schema.Schema;
import dev.dollhouse.sql.internal.text.SqlText;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What is known of one database: its schema, and the plan of each statement. Thread-safe. */
final class Database {
  private static final int MAX_CHARS = Heap.fit(4 << 20);
  private static final int MAX_TEMPORARIES = 10_000;

  /** How often one part of the schema is read again, in case another program has changed it. */
  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(10);

  private static final int FAILURES_BEFORE_PAUSE = 3;

  private final Dialect dialect;
  private final @Nullable String catalog;
  private final Set<String> temporaries = ConcurrentHashMap.newKeySet();
  private final AtomicLong checkedAt;
  private final AtomicInteger failures = new AtomicInteger();
  private volatile long pausedUntil = Long.MIN_VALUE;
  private volatile Known known;

  /** Everything that must be forgotten when the schema changes. */
  private final class Known {
    final Schema own = new Schema(dialect, catalog);
    final Schema ofAllCatalogs = catalog == null ? own : new Schema(dialect, null);
    final Cache<String, Plan> byShape = cache();
    final Cache<String, List<Step>> byText = cache();
  }

  /**
   * Creates an empty model of a database.
   *
   * @param catalog the connection's own catalog if it can see other catalogs too, as in MySQL, or
   *     else null
   */
  Database(Dialect dialect, @Nullable String catalog, long now) {
    this.dialect = dialect;
    this.catalog = catalog;
    this.checkedAt = new AtomicLong(now);
    this.known = new Known();
  }

  private static <V> Cache<String, V> cache() {
    return Caffeine.newBuilder()
        .executor(Runnable::run)
        .maximumWeight(MAX_CHARS)
        // The constant is for the plan, which is much larger than a short statement.
        .weigher((String sql, V value) -> sql.length() + 500)
        .build();
  }

  Dialect dialect() {
    return dialect;
  }

  void forgetSchema() {
    known = new Known();
  }

  /**
   * Splits SQL into its statements, and plans each. Planning may read the schema, over the
   * connection that is about to run the SQL.
   */
  List<Step> stepsOf(String sql, Connection connection, long now) {
    List<Step> steps = known.byText.getIfPresent(sql);
    if (steps != null) {
      return steps;
    } else if (now < pausedUntil) {
      return Step.UNKNOWN;
    }
    try {
      Known start = known;
      steps = plan(SqlText.split(sql, dialect.syntax()), connection);
      if (steps.stream().noneMatch(step -> step.command() == Command.CREATE_TEMPORARY)) {
        start.byText.put(sql, steps);
      }
      failures.set(0);
      return steps;
    } catch (SQLException | RuntimeException | LinkageError | StackOverflowError e) {
      // 25P02 means that the application's own error has aborted its PostgreSQL transaction. That
      // is no failure of the watch.
      if (!(Throwables.getRootCause(e) instanceof SQLException cause
          && "25P02".equals(cause.getSQLState()))) {
        Failures.report(e);
        if (failures.incrementAndGet() >= FAILURES_BEFORE_PAUSE) {
          pausedUntil = now + CHECK_INTERVAL.toMillis();
        }
      }
      return Step.UNKNOWN;
    }
  }

  private List<Step> plan(List<SqlText> statements, Connection connection) throws SQLException {
    List<Step> steps = new ArrayList<>(1);
    for (SqlText text : statements) {
      Command command = Command.of(text.tokens(), temporaries);
      if (command == Command.CREATE_TEMPORARY && temporaries.size() < MAX_TEMPORARIES) {
        temporaries.add(Command.tableNamed(text.tokens()));
      }
      if (command == Command.UNKNOWN || command == Command.CHANGE_SCHEMA) {
        // The rest of the text may be the body of a block or routine, rather than separate
        // statements.
        return List.of(
            new Step(
                statements.size() > 1 ? Command.CHANGE_SCHEMA : command,
                Plan.EVERYTHING,
                List.of()));
      }
      steps.add(
          new Step(
              command,
              command.needsPlan() ? planOf(text, connection, true) : Plan.NOTHING,
              text.slots()));
    }
    return steps;
  }

  private Plan planOf(SqlText text, Connection connection, boolean mayLookAgain)
      throws SQLException {
    Known start = known;
    Plan plan = start.byShape.getIfPresent(text.shape());
    if (plan != null) {
      return plan;
    }
    Schema schema = start.own;
    var names = new Catalog(schema, connection);
    plan = Planner.plan(text, names, temporaries);
    if (names.leadsElsewhere()) {
      schema = start.ofAllCatalogs;
      names = new Catalog(schema, connection);
      plan = Planner.plan(text, names, temporaries);
    }
    Set<String> missing = Sets.difference(names.missing(), temporaries);
    if (mayLookAgain && !missing.isEmpty() && schema.hasGained(connection, missing)) {
      forgetSchema();
      return planOf(text, connection, false);
    }
    start.byShape.put(text.shape(), plan);
    return plan;
  }

  /**
   * Reads one part of the schema again, at most once per {@link #CHECK_INTERVAL}. If that part has
   * changed, forgets the whole schema and returns true.
   */
  boolean findsChangedSchema(Connection connection, long now) {
    long last = checkedAt.get();
    if (Math.abs(now - last) < CHECK_INTERVAL.toMillis() || !checkedAt.compareAndSet(last, now)) {
      return false;
    }
    try {
      Known start = known;
      if (start.own.hasChanged(connection)
          || (catalog != null && start.ofAllCatalogs.hasChanged(connection))) {
        forgetSchema();
        return true;
      }
    } catch (SQLException | RuntimeException ignored) {
      // The next check reads the next part. If the connection is broken, the application's
      // statement will report it.
    }
    return false;
  }
}
