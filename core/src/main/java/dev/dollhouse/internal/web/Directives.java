package dev.dollhouse.internal.web;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import dev.dollhouse.internal.block.Durations;
import dev.dollhouse.internal.key.TextNormalizer;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The items of a header such as {@code Cache-Control}, {@code Vary} or {@code Connection}, in lower
 * case.
 */
record Directives(Map<String, String> items) {
  private static final Directives NONE = new Directives(Map.of());

  static Directives of(Collection<String> lines) {
    if (lines.isEmpty()) {
      return NONE;
    }
    Map<String, String> items = new LinkedHashMap<>();
    for (String item : TextNormalizer.list(String.join(",", lines).toLowerCase(Locale.ROOT))) {
      int equals = item.indexOf('=');
      items.putIfAbsent(
          equals < 0 ? item : item.substring(0, equals).strip(),
          equals < 0 ? "" : item.substring(equals + 1).replace("\"", "").strip());
    }
    return new Directives(items);
  }

  boolean has(String name) {
    return items.containsKey(name);
  }

  /** Returns a number of seconds, which is zero if it cannot be read, or null if it is absent. */
  @Nullable Duration seconds(String name) {
    String value = items.get(name);
    if (value == null) {
      return null;
    }
    return value.matches("\\d{10,}")
        ? Durations.MAX
        : Duration.ofSeconds(Math.max(0, requireNonNullElse(Ints.tryParse(value), 0)));
  }
}
