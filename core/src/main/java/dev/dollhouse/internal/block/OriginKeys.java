package dev.dollhouse.internal.block;

import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.key.KeyWriter;
import dev.dollhouse.internal.key.Shapes;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Digests the part of every key that stands for the site, locale and time zone, once for each. */
final class OriginKeys {
  /** Visitors choose the host and the locale, so there can be any number. */
  private static final int MAX_SITES = 1000;

  private final Map<Facts, Key> keys = new ConcurrentHashMap<>();
  private final Shapes shapes;
  private final Environment environment;

  OriginKeys(Shapes shapes, Environment environment) {
    this.environment = environment;
    this.shapes = shapes;
  }

  Key keyOf(WebRequest.@Nullable Site site, Locale locale) {
    var facts = new Facts(site, locale, environment.locale());
    Key key = keys.get(facts);
    if (key == null) {
      var writer = new KeyWriter(shapes);
      writer.value(facts);
      key = Key.digestOf(List.of(writer.identity().toString()));
      if (keys.size() >= MAX_SITES) {
        keys.clear();
      }
      keys.put(facts, key);
    }
    return key;
  }

  private record Facts(WebRequest.@Nullable Site site, Locale locale, @Nullable Object regional) {
    /** Leaves out what seldom differs, since every request with a block asks. */
    @Override
    public int hashCode() {
      return locale.hashCode()
          + (site == null ? 0 : 31 * site.host().hashCode() + site.visitor().hashCode());
    }
  }
}
