package dev.dollhouse.internal.block;

import com.google.common.reflect.TypeToken;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells by its class whether an object reaches a database, or is another tool that holds no data.
 */
final class Services {
  private static final String SESSION = "jakarta.persistence.EntityManager";

  private static final Set<String> DATABASES =
      Set.of(
          "javax.sql.DataSource",
          "jakarta.persistence.EntityManagerFactory",
          "org.apache.ibatis.session.SqlSessionFactory",
          "org.mybatis.spring.SqlSessionTemplate",
          "org.jdbi.v3.core.Jdbi",
          "org.jooq.DSLContext",
          "org.springframework.jdbc.core.JdbcOperations",
          "org.springframework.jdbc.core.namedparam.NamedParameterJdbcOperations",
          "org.springframework.jdbc.core.simple.JdbcClient",
          "org.springframework.transaction.support.TransactionOperations");

  private static final Set<String> TOOLS =
      Set.of(
          "dev.dollhouse.FragmentCache",
          "dev.dollhouse.ValueCache",
          "jakarta.servlet.ServletContext",
          "java.time.InstantSource",
          "java.util.concurrent.Executor",
          "java.util.logging.Logger",
          "org.apache.commons.logging.Log",
          "org.apache.logging.log4j.Logger",
          "org.slf4j.Logger");

  private enum Kind {
    DATABASE,
    SESSION,
    TOOL,
    SERVLET,
    OTHER
  }

  private final Map<Class<?>, Kind> kinds = new ConcurrentHashMap<>();

  boolean isDatabase(Object value) {
    return kindOf(value) == Kind.DATABASE;
  }

  /** Tells whether it is an entity manager, which may be a new one in each request. */
  boolean isSession(Object value) {
    return kindOf(value) == Kind.SESSION;
  }

  /** Returns an entity manager's factory, or null if it is closed. Its tenant is in every key. */
  static @Nullable Object factoryOf(Object session) {
    try {
      return Class.forName(SESSION, false, session.getClass().getClassLoader())
          .getMethod("getEntityManagerFactory")
          .invoke(session);
    } catch (ReflectiveOperationException closed) {
      return null;
    }
  }

  boolean isTool(Object value) {
    return kindOf(value) == Kind.TOOL;
  }

  boolean isServlet(Object value) {
    return kindOf(value) == Kind.SERVLET;
  }

  private Kind kindOf(Object value) {
    return kinds.computeIfAbsent(value.getClass(), Services::classify);
  }

  private static Kind classify(Class<?> type) {
    Set<String> names =
        TypeToken.of(type).getTypes().rawTypes().stream()
            .map(Class::getName)
            .collect(Collectors.toSet());
    if (names.contains("jakarta.servlet.GenericServlet")) {
      return Kind.SERVLET;
    } else if (names.contains(SESSION)) {
      return Kind.SESSION;
    } else if (!Collections.disjoint(names, DATABASES)) {
      return Kind.DATABASE;
    }
    return Collections.disjoint(names, TOOLS) ? Kind.OTHER : Kind.TOOL;
  }
}
