package dev.dollhouse.internal.block;

import dev.dollhouse.internal.key.Key;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Digests the part of every key that stands for the site, once for each. */
final class OriginKeys {
  /** Visitors choose the host, so there can be any number. */
  private static final int MAX_SITES = 1000;

  private final Map<WebRequest.Site, Key> keys = new ConcurrentHashMap<>();

  Key keyOf(WebRequest.@Nullable Site site) {
    if (site == null) {
      return Key.EMPTY;
    }
    Key key = keys.get(site);
    if (key == null) {
      key =
          Key.digestOf(
              List.of(
                  site.scheme(),
                  site.secure() + ":" + site.port(),
                  site.host(),
                  site.contextPath(),
                  site.visitor()));
      if (keys.size() >= MAX_SITES) {
        keys.clear();
      }
      keys.put(site, key);
    }
    return key;
  }
}
