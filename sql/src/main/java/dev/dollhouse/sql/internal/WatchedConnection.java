package dev.dollhouse.sql.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.reflect.TypeToken;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives out watched statements, and tells its {@link Session} how each transaction ends. */
final class WatchedConnection extends JdbcProxy {
  /** What PostgreSQL's driver runs COPY through, where no statement is seen. */
  private static final Set<String> COPY_ACCESS = Set.of("getCopyAPI", "getQueryExecutor");

  final Watch watch;
  final Connection connection;
  final Session session;
  private final Connection proxy;

  /**
   * Whether the connection below is watched already. A lazy one cannot tell before its first
   * statement.
   */
  private @Nullable Boolean isWatchedBelow;

  WatchedConnection(Watch watch, Connection connection) {
    super(connection);
    this.watch = watch;
    this.connection = connection;
    this.session = new Session(watch, connection);
    this.proxy = as(Connection.class);
  }

  Connection proxy() {
    return proxy;
  }

  @Override
  @Nullable Object call(Object self, Method method, @Nullable Object[] arguments) throws Throwable {
    return switch (method.getName()) {
      case "createStatement", "prepareStatement", "prepareCall" ->
          watch((Statement) requireNonNull(forward(method, arguments)), method, arguments);
      case "commit" -> forwardThen(method, arguments, session::committed);
      case "close", "abort" -> forwardThen(method, arguments, session::closed);
      case "setAutoCommit" ->
          Boolean.TRUE.equals(arguments[0])
              ? forwardThen(method, arguments, session::leftManualCommit)
              : forward(method, arguments);
      case "setCatalog" -> forwardThen(method, arguments, session::moved);
      case "rollback" -> {
        Object result = forward(method, arguments);
        session.rolledBack(arguments.length == 0 ? null : arguments[0]);
        yield result;
      }
      case "setSavepoint" -> {
        Object savepoint = requireNonNull(forward(method, arguments));
        session.pending.saved(savepoint);
        yield savepoint;
      }
      case "getMetaData" -> leadingBackHere(requireNonNull(forward(method, arguments)));
      case "unwrap" -> unwrapped(forward(method, arguments), (Class<?>) arguments[0]);
      default -> forward(method, arguments);
    };
  }

  /** A commit that fails may have happened, or may still be to come. */
  private @Nullable Object forwardThen(Method method, @Nullable Object[] arguments, Runnable after)
      throws Throwable {
    Object result;
    try {
      result = forward(method, arguments);
    } catch (Throwable failure) {
      session.pending.mayHaveCommitted();
      throw failure;
    }
    after.run();
    return result;
  }

  private Object watch(Statement statement, Method method, @Nullable Object[] arguments) {
    if (isWatchedBelow == null) {
      isWatchedBelow = isWatched(statement);
    }
    if (isWatchedBelow) {
      return statement;
    }
    String sql = arguments.length > 0 && arguments[0] instanceof String text ? text : null;
    return new WatchedStatement(session, proxy, statement, sql).as(method.getReturnType());
  }

  private DatabaseMetaData leadingBackHere(Object metadata) {
    return new JdbcProxy(metadata) {
      @Override
      @Nullable Object call(Object self, Method method, @Nullable Object[] arguments)
          throws Throwable {
        Object result = forward(method, arguments);
        return method.getName().equals("getConnection") ? proxy : result;
      }
    }.as(DatabaseMetaData.class);
  }

  private static boolean isWatched(Statement statement) {
    try {
      return statement instanceof Watched || statement.isWrapperFor(Watched.class);
    } catch (SQLException | RuntimeException e) {
      return false;
    }
  }

  private @Nullable Object unwrapped(@Nullable Object driver, @Nullable Class<?> type) {
    if (driver == null
        || type == null
        || !type.isInterface()
        || !type.getName().startsWith("org.postgresql.")
        || driver instanceof Proxy) {
      return driver;
    }
    var copies =
        new JdbcProxy(driver) {
          @Override
          @Nullable Object call(Object self, Method method, @Nullable Object[] arguments)
              throws Throwable {
            if (COPY_ACCESS.contains(method.getName())) {
              session.mayWriteUnseen();
            }
            return forward(method, arguments);
          }
        };
    // The caller may cast it to another of them, as to BaseConnection.
    Class<?>[] interfaces =
        TypeToken.of(driver.getClass()).getTypes().interfaces().rawTypes().toArray(Class<?>[]::new);
    return Proxy.newProxyInstance(driver.getClass().getClassLoader(), interfaces, copies);
  }
}
