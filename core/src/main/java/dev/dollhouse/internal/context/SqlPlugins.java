package dev.dollhouse.internal.context;

import com.google.common.collect.MapMaker;
import com.google.common.collect.Sets;
import dev.dollhouse.internal.key.Fields;
import dev.dollhouse.internal.key.Shapes;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the classes that may change a query, or send it elsewhere: plugins, data sources, aspects
 * and their helpers. The application never calls them, yet they may read a page number or a tenant
 * that it has put in a library's thread-local.
 */
public final class SqlPlugins {
  private static final Set<String> TYPES =
      Set.of(
          "javax.sql.DataSource",
          "org.aopalliance.intercept.MethodInterceptor",
          "org.apache.ibatis.plugin.Interceptor",
          "org.hibernate.engine.jdbc.connections.spi.ConnectionProvider",
          "org.hibernate.engine.jdbc.connections.spi.MultiTenantConnectionProvider",
          "org.hibernate.resource.jdbc.spi.StatementInspector",
          "org.jooq.Configuration",
          "org.jooq.ConnectionProvider",
          "org.jooq.DSLContext",
          "org.jooq.ExecuteListener",
          "org.jooq.ExecuteListenerProvider",
          "org.jooq.VisitListener",
          "org.jooq.VisitListenerProvider",
          "org.springframework.aop.Advisor");

  private static final String ASPECT = "org.aspectj.lang.annotation.Aspect";

  /** Enough for a plugin that holds inner plugins, each with its handler. */
  private static final int MAX_DEPTH = 2;

  /** A larger collection is data. */
  private static final int MAX_ITEMS = 100;

  /**
   * Static, because a session factory may start before or after a cache, and so cannot be tied to
   * one.
   */
  private static final List<WeakReference<Source>> SOURCES = new CopyOnWriteArrayList<>();

  private static final Set<Object> ADDED =
      Collections.newSetFromMap(new MapMaker().weakKeys().makeMap());

  private static final AtomicInteger REGISTERED = new AtomicInteger();

  private static final ClassValue<Boolean> IS_PLUGIN =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return isPlugin(type);
        }
      };

  private final Predicate<Class<?>> isOfLibrary;
  private final Set<Object> visited = Sets.newIdentityHashSet();
  private final Set<Class<?>> classes = new LinkedHashSet<>();

  /** A session factory's plugins, which need not be beans. More may be added at any time. */
  public interface Source {
    List<?> plugins();
  }

  private SqlPlugins(Predicate<Class<?>> isOfLibrary) {
    this.isOfLibrary = isOfLibrary;
  }

  /** Adds a source, and holds it weakly. */
  public static void register(Source source) {
    SOURCES.removeIf(each -> each.get() == null);
    SOURCES.add(new WeakReference<>(source));
    REGISTERED.incrementAndGet();
  }

  /** Adds a plugin, which need not be a bean, and holds it weakly. */
  public static void add(@Nullable Object plugin) {
    if (plugin != null && ADDED.add(plugin)) {
      REGISTERED.incrementAndGet();
    }
  }

  /** Returns a number that changes when a source or a plugin is added. */
  static long version() {
    long version = (long) REGISTERED.get() << Integer.SIZE;
    for (WeakReference<Source> each : SOURCES) {
      Source source = each.get();
      version += source == null ? 0 : source.plugins().size();
    }
    return version;
  }

  /** Returns the plugins that were added, and those of all sources. */
  static List<Object> registered() {
    List<Object> plugins = new ArrayList<>(ADDED);
    for (WeakReference<Source> each : SOURCES) {
      Source source = each.get();
      plugins.addAll(source == null ? List.of() : source.plugins());
    }
    return plugins;
  }

  /** Returns the libraries' classes of the plugins among some objects, and of their helpers. */
  static Set<Class<?>> classesIn(Collection<?> objects, Predicate<Class<?>> isOfLibrary) {
    var search = new SqlPlugins(isOfLibrary);
    objects.forEach(each -> search.visit(each, 0));
    return search.classes;
  }

  /**
   * Searches an object and its fields.
   *
   * @param helpers how many more levels of objects that are not plugins may be searched
   */
  private void visit(@Nullable Object value, int helpers) {
    if (value == null) {
      return;
    }
    Class<?> type = value.getClass();
    boolean isPlugin = IS_PLUGIN.get(type);
    // A lambda's code is in the class that made it.
    Class<?> code = type.isHidden() ? type.getNestHost() : type;
    boolean ofLibrary = isOfLibrary.test(code);
    if (!(isPlugin || (ofLibrary && helpers > 0)) || !visited.add(value)) {
      return;
    } else if (ofLibrary) {
      classes.add(code);
    }
    int next = !ofLibrary ? 0 : isPlugin ? MAX_DEPTH : helpers - 1;
    for (Field field : Fields.of(type)) {
      itemsOf(Fields.get(field, value)).forEach(item -> visit(item, next));
    }
  }

  private static boolean isPlugin(Class<?> type) {
    return !Collections.disjoint(Shapes.supertypes(type), TYPES)
        || Stream.of(type.getAnnotations())
            .anyMatch(each -> each.annotationType().getName().equals(ASPECT));
  }

  private static List<@Nullable Object> itemsOf(@Nullable Object value) {
    if (value instanceof Object[] array) {
      return array.length <= MAX_ITEMS ? Arrays.asList(array) : List.of();
    } else if (value == null || !value.getClass().getName().startsWith("java.util.")) {
      return Collections.singletonList(value);
    }
    Object items = value instanceof Map<?, ?> map ? map.values() : value;
    try {
      return items instanceof Collection<?> all && all.size() <= MAX_ITEMS
          ? itemsOf(all.toArray())
          : List.of();
    } catch (RuntimeException e) {
      // Another thread is changing it, so it is no part of the configuration.
      return List.of();
    }
  }
}
