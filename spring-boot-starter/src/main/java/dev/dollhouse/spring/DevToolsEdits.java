package dev.dollhouse.spring;

import dev.dollhouse.FragmentCache;
import java.util.function.Supplier;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.event.SmartApplicationListener;

/**
 * Clears the cache when DevTools sees a file change. DevTools does not restart for a static
 * resource, so a cached page would otherwise keep the resource's old content or its old versioned
 * link.
 */
final class DevToolsEdits implements SmartApplicationListener {
  private final Supplier<FragmentCache> cache;

  DevToolsEdits(Supplier<FragmentCache> cache) {
    this.cache = cache;
  }

  /** Matches the event by name, since DevTools is left out of a packaged application. */
  @Override
  public boolean supportsEventType(Class<? extends ApplicationEvent> type) {
    return type.getSimpleName().equals("ClassPathChangedEvent");
  }

  @Override
  public void onApplicationEvent(ApplicationEvent event) {
    cache.get().clear();
  }

  /** Comes before the listeners that reload the browser or close the context. */
  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }
}
