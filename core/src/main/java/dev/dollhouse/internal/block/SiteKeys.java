package dev.dollhouse.internal.block;

import dev.dollhouse.internal.key.BoundedMap;
import dev.dollhouse.internal.key.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Caches the digest of each site: its scheme, host, port and context path. That digest is in every
 * block's key.
 */
final class SiteKeys {
  /** Visitors choose the host, so there can be any number. */
  private static final int MAX_SITES = 1000;

  private final BoundedMap<WebRequest.Site, Key> keys = new BoundedMap<>(MAX_SITES);

  Key keyOf(WebRequest.@Nullable Site site) {
    return site == null ? Key.EMPTY : keys.get(site, SiteKeys::digestOf);
  }

  private static Key digestOf(WebRequest.Site site) {
    return Key.digestOf(
        List.of(
            site.scheme(),
            site.secure() + ":" + site.port(),
            site.host(),
            site.contextPath(),
            site.visitor()));
  }
}
