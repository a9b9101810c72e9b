package dev.dollhouse.servlet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.CacheSetup;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.web.Deployment;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.HandlesTypes;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sets Dollhouse up in a web application. It builds the cache, publishes it as the context
 * attribute {@code FragmentCache.class.getName()}, registers the filters, and closes the cache on
 * undeploy.
 *
 * <p>A container finds and runs this class by itself. For an embedded server, register it as a
 * {@code ServletContainerInitializer}.
 */
@HandlesTypes(CacheSetup.class)
public final class DollhouseInitializer implements ServletContainerInitializer {
  private final @Nullable FragmentCache given;

  /** Builds the cache from the settings. */
  public DollhouseInitializer() {
    this.given = null;
  }

  /** Uses a cache that the application has built. The application must close it. */
  public DollhouseInitializer(FragmentCache cache) {
    this.given = requireNonNull(cache);
  }

  @Override
  public void onStartup(@Nullable Set<Class<?>> setups, ServletContext context) {
    if (given == null && Frameworks.has("dev.dollhouse.spring.DollhouseAutoConfiguration")) {
      // In a Spring Boot WAR, the starter builds the cache from Spring's properties and registers
      // the filters.
      return;
    } else if (given != null) {
      context.addListener(new Deployment(context, given, false));
    } else if (context.getAttribute(Deployment.ATTRIBUTE) == null) {
      context.addListener(Deployment.start(context, requireNonNullElse(setups, Set.of())));
    }
    var all = EnumSet.allOf(DispatcherType.class);
    register(
        context,
        "dollhouseStart",
        new StartFilter(),
        filter -> filter.addMappingForUrlPatterns(all, false, "/*"));
    // WatchFilter must run last. Mappings by servlet name run after all mappings by URL, in the
    // order in which they were made. So its mapping is made in a listener, which runs after the
    // other initializers and the declared listeners.
    register(
        context,
        "dollhouseWatch",
        new WatchFilter(null, other -> false),
        filter ->
            context.addListener(
                new ServletContextListener() {
                  @Override
                  public void contextInitialized(ServletContextEvent event) {
                    filter.addMappingForServletNames(all, true, "*");
                  }
                }));
  }

  private static void register(
      ServletContext context, String name, Filter filter, Consumer<FilterRegistration> mapping) {
    FilterRegistration.Dynamic registration = context.addFilter(name, filter);
    if (registration != null) {
      registration.setAsyncSupported(true);
      mapping.accept(registration);
    }
  }
}
