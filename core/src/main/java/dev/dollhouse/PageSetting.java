package dev.dollhouse;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.dollhouse.internal.block.Durations;
import dev.dollhouse.internal.block.PageSpec;
import dev.dollhouse.internal.key.TextNormalizer;
import dev.dollhouse.internal.settings.Setting;
import dev.dollhouse.internal.settings.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads the value of {@code dollhouse.pages}, such as {@code / 5m, /products/* 1h tags=catalog}.
 */
final class PageSetting {
  /**
   * The spaces to remove: those around {@code =} and {@code +}. The space between an empty value
   * and the next option stays, as in {@code params= stale=1m}.
   */
  private static final Pattern LOOSE_SPACE =
      Pattern.compile(
          "(?i) (?=[=+])|(?<=\\+) |(?<==) (?!(?<=params= )cdn(?: |$)|\\w+ ?=|ignore-|stated-)");

  private static final String OPTIONS =
      "tags=a+b, stale=1m, params=a+b, status=301+404, ignore-no-cache, stated-lifetime, cdn";

  private PageSetting() {}

  static List<PageSpec> parse(String value) {
    Map<String, PageSpec> specs = new LinkedHashMap<>();
    for (String text : Settings.list(value)) {
      try {
        PageSpec spec = rule(text).spec();
        checkArgument(
            specs.putIfAbsent(spec.pattern(), spec) == null,
            "Another has its pattern. Remove one.");
      } catch (IllegalArgumentException e) {
        throw Setting.PAGES.bad("has the bad rule \"" + text + "\". " + e.getMessage());
      }
    }
    return List.copyOf(specs.values());
  }

  private static PageRule rule(String text) {
    List<String> words =
        Splitter.on(' ').splitToList(LOOSE_SPACE.matcher(TextNormalizer.tidy(text)).replaceAll(""));
    int options = 1;
    while (options < words.size()
        && !words.get(options).contains("=")
        && !words.get(options).matches("(?i)[a-z]+-.*|cdn")) {
      options++;
    }
    checkArgument(
        options > 1,
        "It has no ttl. Every page must expire: write it as in \"%s 5m\".",
        words.get(0));
    PageRule rule =
        PageRule.of(words.get(0), Durations.of("ttl", String.join(" ", words.subList(1, options))));
    words.subList(options, words.size()).forEach(option -> apply(option, rule));
    return rule;
  }

  private static void apply(String option, PageRule rule) {
    int equals = option.indexOf('=');
    String value = option.substring(equals + 1);
    List<String> values = Splitter.on('+').omitEmptyStrings().splitToList(value);
    checkArgument(
        !values.isEmpty() || option.equalsIgnoreCase("params="),
        "%s has no value. Give one, or remove it.",
        option);
    checkArgument(
        values.stream().noneMatch(Settings::isQuoted),
        "%s has quotes or brackets. Give the bare names, with + between them.",
        option);
    String name = option.substring(0, equals < 0 ? option.length() : equals + 1);
    switch (name.toLowerCase(Locale.ROOT)) {
      case "tags=" -> rule.tags(values.toArray(String[]::new));
      case "stale=" -> rule.stale(Durations.of("stale", value));
      case "params=" -> rule.allowingParameters(values.toArray(String[]::new));
      case "status=" ->
          values.forEach(status -> rule.alsoStoring(requireNonNullElse(Ints.tryParse(status), 0)));
      case "ignore-no-cache" -> rule.ignoringNoCache();
      case "stated-lifetime" -> rule.onlyWithStatedLifetime();
      case "cdn" -> rule.cdn();
      default ->
          throw new IllegalArgumentException(
              "\"" + option + "\" is not an option. Use one of: " + OPTIONS + ".");
    }
  }
}
