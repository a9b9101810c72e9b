package dev.dollhouse.internal.cdn;

import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.store.Secrets;
import dev.dollhouse.spi.Cdn;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.UUID;

/**
 * The CDNs that purges are sent to.
 *
 * @param cdns each CDN by its name in the log. There is at least one, and all use the same headers.
 * @param secrets hides the token in log messages
 */
public record CdnSettings(Map<String, Cdn> cdns, Secrets secrets) {
  /** Returns a digest that two nodes share only if they reach the same CDNs. */
  String digest() {
    List<String> names = new ArrayList<>(new TreeSet<>(cdns.keySet()));
    if (cdns.values().stream()
        .anyMatch(cdn -> cdn instanceof Varnish varnish && varnish.isLocal())) {
      names.add(machine());
    }
    return Key.digestOf(names).toString();
  }

  private static String machine() {
    try {
      return InetAddress.getLocalHost().toString();
    } catch (UnknownHostException e) {
      return UUID.randomUUID().toString();
    }
  }
}
