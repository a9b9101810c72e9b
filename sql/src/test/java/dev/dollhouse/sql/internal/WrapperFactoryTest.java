package dev.dollhouse.sql.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Defaults;
import com.google.common.primitives.Primitives;
import com.google.common.reflect.Reflection;
import java.lang.reflect.Method;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Statement;
import java.sql.Wrapper;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class WrapperFactoryTest {
  private final List<String> calls = new ArrayList<>();
  private final Watch watch = new Watch(List::of);

  @Test
  void everyCallReachesTheDriverWithItsArguments() throws Exception {
    Connection connection = watch.connection(driver(Connection.class));
    Statement statement = connection.createStatement();
    assertPassesOn(Connection.class, connection);
    assertPassesOn(DatabaseMetaData.class, connection.getMetaData());
    assertPassesOn(Statement.class, statement);
    assertPassesOn(PreparedStatement.class, connection.prepareStatement("sql"));
    assertPassesOn(CallableStatement.class, connection.prepareCall("sql"));
    assertPassesOn(
        ResultSet.class, WatchedResult.of(driver(ResultSet.class), statement, null, () -> {}));
  }

  /**
   * A later JDBC version may add such a method, which the generated wrapper would pass on
   * unwatched.
   */
  @Test
  void everyMethodThatMakesOrRunsAStatementIsWatched() {
    Stream<Method> methods =
        Stream.of(WatchedConnection.class, WatchedPreparedStatement.class)
            .flatMap(type -> Stream.of(type.getMethods()))
            .filter(method -> method.getName().matches("(execute|prepare|addBatch).*|.*Statement"));
    assertThat(methods).isNotEmpty().noneMatch(method -> method.getDeclaringClass().isInterface());
  }

  @Test
  void aNativeImageGetsTheDriversOwnConnection() {
    String property = "org.graalvm.nativeimage.imagecode";
    System.setProperty(property, "runtime");
    try {
      Connection own = driver(Connection.class);
      assertThat(new Watch(List::of).connection(own)).isSameAs(own);
    } finally {
      System.clearProperty(property);
    }
  }

  private <T> void assertPassesOn(Class<T> type, T wrapper) throws Exception {
    assertThat(wrapper).isInstanceOf(Watched.class);
    for (Method method : type.getMethods()) {
      if (method.getDeclaringClass() != Wrapper.class) {
        @Nullable Object[] arguments = new Object[method.getParameterCount()];
        Arrays.setAll(arguments, i -> sample(method.getParameterTypes()[i], i + 1));
        calls.clear();
        // Through the wrapper's own class, as a library might.
        Object result =
            wrapper
                .getClass()
                .getMethod(method.getName(), method.getParameterTypes())
                .invoke(wrapper, arguments);
        assertThat(calls).containsOnlyOnce(describe(method, arguments));
        if (!method.getReturnType().isInterface()) {
          assertThat(result).as(method.toString()).isEqualTo(sample(method.getReturnType(), 7));
        }
      }
    }
  }

  /** Returns an object that notes its calls, and answers each with a sample. */
  private <T> T driver(Class<T> type) {
    return Reflection.newProxy(
        type,
        (proxy, method, arguments) -> {
          calls.add(describe(method, arguments == null ? new Object[0] : arguments));
          Class<?> result = method.getReturnType();
          return Wrapper.class.isAssignableFrom(result) ? driver(result) : sample(result, 7);
        });
  }

  private static String describe(Method method, @Nullable Object[] arguments) {
    return method + Arrays.toString(arguments);
  }

  private static @Nullable Object sample(Class<?> type, int number) {
    return switch (Primitives.wrap(type).getSimpleName()) {
      case "Integer" -> Integer.valueOf(number);
      case "Long" -> Long.valueOf(number);
      case "Double" -> Double.valueOf(number);
      case "String" -> "text " + number;
      default -> Defaults.defaultValue(type);
    };
  }
}
