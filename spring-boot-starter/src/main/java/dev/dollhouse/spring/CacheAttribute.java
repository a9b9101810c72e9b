package dev.dollhouse.spring;

import dev.dollhouse.FragmentCache;
import jakarta.servlet.ServletContext;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.web.servlet.ServletContextInitializer;

/** Publishes the cache where {@code Caching.cache} and the JSP tags look for it. */
record CacheAttribute(FragmentCache cache, ObjectProvider<ServletContext> context)
    implements ServletContextInitializer, SmartInitializingSingleton {
  /** In a server, this comes before any listener or filter starts. */
  @Override
  public void onStartup(ServletContext starting) {
    starting.setAttribute(FragmentCache.class.getName(), cache);
  }

  /** MockMvc runs no initializers. */
  @Override
  public void afterSingletonsInstantiated() {
    context.ifAvailable(this::onStartup);
  }
}
