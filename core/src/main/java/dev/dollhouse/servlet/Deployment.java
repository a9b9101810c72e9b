package dev.dollhouse.servlet;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.dollhouse.CacheSetup;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.settings.Release;
import dev.dollhouse.settings.Settings;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** A web application's cache, from start-up to undeploy. */
final class Deployment implements ServletContextListener {
  static final String ATTRIBUTE = FragmentCache.class.getName();

  /** One for each application that shares this class loader; in a WAR, one. */
  static final Set<ServletContext> RUNNING = ConcurrentHashMap.newKeySet();

  private static final Pattern SOURCE =
      Pattern.compile("/WEB-INF/.*|.*\\.(jspx?|jspf|html|css|m?js)");

  private final ServletContext context;
  private final FragmentCache cache;
  private final boolean owned;

  /** Publishes a cache, which is closed on undeploy if it is owned. */
  Deployment(ServletContext context, FragmentCache cache, boolean owned) {
    this.context = context;
    this.cache = cache;
    this.owned = owned;
    context.setAttribute(ATTRIBUTE, cache);
    RUNNING.add(context);
  }

  static Deployment start(ServletContext context, Set<Class<?>> setups) {
    Map<String, String> settings =
        Settings.among(
            Maps.toMap(
                Collections.list(context.getInitParameterNames()), context::getInitParameter));
    settings.putAll(Settings.ofProcess());
    FragmentCache.Builder builder =
        FragmentCache.builder()
            .namespace(Settings.namespaceOf(context.getContextPath()))
            .release(() -> release(context));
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

  /**
   * Fingerprints the WAR's own files, or the class path if the application is not laid out as one.
   */
  private static String release(ServletContext context) {
    var release = new Release();
    try {
      addFolder(release, context, "/");
    } catch (IOException e) {
      throw Release.unreadable(e);
    }
    boolean hasClasses = context.getResourcePaths("/WEB-INF/classes/") != null;
    return release.fingerprint()
        + (hasClasses ? "" : Release.ofClassPath(Thread.currentThread().getContextClassLoader()));
  }

  private static void addFolder(Release release, ServletContext context, String folder)
      throws IOException {
    for (String path : requireNonNullElse(context.getResourcePaths(folder), Set.<String>of())) {
      if (path.endsWith("/")) {
        addFolder(release, context, path);
      } else if (SOURCE.matcher(path).matches()) {
        InputStream content = context.getResourceAsStream(path);
        if (content != null) {
          release.add(path, content);
        }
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
