package dev.dollhouse.internal.web;

import com.google.common.collect.Maps;
import dev.dollhouse.CacheSetup;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.settings.Settings;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextAttributeEvent;
import jakarta.servlet.ServletContextAttributeListener;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A web application's cache, from start-up to undeploy. */
public final class Deployment implements ServletContextListener, ServletContextAttributeListener {
  public static final String ATTRIBUTE = FragmentCache.class.getName();

  /**
   * The running applications that share this class loader. There is one if Dollhouse is in the WAR.
   */
  static final Set<ServletContext> RUNNING = ConcurrentHashMap.newKeySet();

  private final ServletContext context;
  private final FragmentCache cache;
  private final boolean owned;

  /**
   * Publishes a cache in the servlet context.
   *
   * @param owned whether to close the cache on undeploy
   */
  public Deployment(ServletContext context, FragmentCache cache, boolean owned) {
    this.context = context;
    this.cache = cache;
    this.owned = owned;
    context.setAttribute(ATTRIBUTE, cache);
    RUNNING.add(context);
  }

  public static Deployment start(ServletContext context, Set<Class<?>> setups) {
    Map<String, String> settings =
        Settings.among(
            Maps.toMap(
                Collections.list(context.getInitParameterNames()), context::getInitParameter));
    settings.putAll(Settings.ofProcess());
    FragmentCache.Builder builder =
        FragmentCache.builder()
            .namespace(Settings.namespaceOf(context.getContextPath()))
            .release(() -> WebRelease.of(context));
    settings.forEach(builder::set);
    setups.stream()
        .filter(type -> !Modifier.isAbstract(type.getModifiers()))
        .sorted(Comparator.comparing(Class::getName))
        .forEach(type -> instantiate(type).configure(builder));
    return new Deployment(context, builder.build(), true);
  }

  private static CacheSetup instantiate(Class<?> type) {
    try {
      return type.asSubclass(CacheSetup.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          type.getName()
              + " is a CacheSetup that cannot be created. Make it public, with a public constructor without arguments.",
          e);
    }
  }

  /** Spring publishes each of its application contexts as an attribute. */
  @Override
  public void attributeAdded(ServletContextAttributeEvent event) {
    cache.engine().environment().addBeans(event.getValue());
  }

  /** Gives the engine the Spring contexts that a web application has published so far. */
  public static void findBeans(ServletContext context, Engine engine) {
    for (String name : Collections.list(context.getAttributeNames())) {
      Object value = context.getAttribute(name);
      if (value != null) {
        engine.environment().addBeans(value);
      }
    }
  }

  @Override
  public void contextDestroyed(ServletContextEvent event) {
    RUNNING.remove(context);
    if (owned) {
      cache.close();
    }
  }
}
