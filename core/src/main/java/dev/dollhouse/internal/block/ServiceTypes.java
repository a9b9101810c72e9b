package dev.dollhouse.internal.block;

import dev.dollhouse.internal.key.Shapes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes the framework objects that a lazy value's loader may capture, and that {@link
 * LoaderKey} cannot key by their content: data sources, entity managers, loggers, Spring's request
 * and authentication. It goes by class names, so it needs none of those libraries.
 */
final class ServiceTypes {
  private static final String SESSION = "jakarta.persistence.EntityManager";

  private static final String WEB_REQUEST =
      "org.springframework.web.context.request.NativeWebRequest";

  private static final String AUTHENTICATION = "org.springframework.security.core.Authentication";

  private static final String FACTOR =
      "org.springframework.security.core.authority.FactorGrantedAuthority";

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
    WEB_REQUEST,
    AUTHENTICATION,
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
    return ask(session, SESSION, "getEntityManagerFactory");
  }

  /** Tells whether it is Spring's wrapper of the request. */
  boolean isWebRequest(Object value) {
    return kindOf(value) == Kind.WEB_REQUEST;
  }

  static @Nullable Object requestOf(Object wrapper) {
    return ask(wrapper, WEB_REQUEST, "getNativeRequest");
  }

  boolean isAuthentication(Object value) {
    return kindOf(value) == Kind.AUTHENTICATION;
  }

  /**
   * Removes the sign-in time from a field of an authentication. Spring Security 7 keeps that time
   * among the authorities, and with a token or Basic it differs in each request.
   */
  static @Nullable Object withoutSignInTime(@Nullable Object field) {
    if (!(field instanceof Collection<?> items)
        || items.stream().noneMatch(ServiceTypes::isFactor)) {
      return field;
    }
    List<@Nullable Object> timeless = new ArrayList<>();
    items.forEach(item -> timeless.add(isFactor(item) ? ask(item, FACTOR, "getAuthority") : item));
    return timeless;
  }

  private static boolean isFactor(@Nullable Object item) {
    return item != null && item.getClass().getName().equals(FACTOR);
  }

  private static @Nullable Object ask(Object value, String type, String getter) {
    try {
      return Class.forName(type, false, value.getClass().getClassLoader())
          .getMethod(getter)
          .invoke(value);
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
    return kinds.computeIfAbsent(value.getClass(), ServiceTypes::classify);
  }

  private static Kind classify(Class<?> type) {
    Set<String> names = Shapes.supertypes(type);
    if (names.contains("jakarta.servlet.GenericServlet")) {
      return Kind.SERVLET;
    } else if (names.contains(SESSION)) {
      return Kind.SESSION;
    } else if (names.contains(WEB_REQUEST)) {
      return Kind.WEB_REQUEST;
    } else if (names.contains(AUTHENTICATION)) {
      return Kind.AUTHENTICATION;
    } else if (!Collections.disjoint(names, DATABASES)) {
      return Kind.DATABASE;
    }
    return Collections.disjoint(names, TOOLS) ? Kind.OTHER : Kind.TOOL;
  }
}
