package dev.dollhouse.spring;

import com.google.common.base.Joiner;
import dev.dollhouse.internal.settings.Setting;
import dev.dollhouse.internal.settings.Settings;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;

/**
 * Finds the settings in Spring's environment. It does not use Boot's binder, which would silently
 * skip a spelling such as {@code dollhouse.guest-cookies} that is valid outside Boot.
 */
final class BootProperties {
  /** The end of {@code dollhouse.pages[0]} and of {@code DOLLHOUSE_PAGES_0}. */
  private static final Pattern INDEX = Pattern.compile("[\\[_](\\d{1,9})[]_]?$");

  private BootProperties() {}

  /**
   * Returns each setting from the first source that has it, with a list's elements joined.
   *
   * @throws IllegalArgumentException if a name is unknown or a placeholder has no value
   */
  static Map<Setting, String> of(ConfigurableEnvironment environment) {
    Map<Setting, String> settings = new EnumMap<>(Setting.class);
    for (PropertySource<?> source : environment.getPropertySources()) {
      if (!ConfigurationPropertySources.isAttachedConfigurationPropertySource(source)) {
        elements(source)
            .forEach(
                (setting, list) ->
                    settings.putIfAbsent(setting, Joiner.on(',').join(list.values())));
      }
    }
    settings.replaceAll((setting, value) -> resolve(environment, setting, value));
    return settings;
  }

  private static Map<Setting, Map<Integer, Object>> elements(PropertySource<?> source) {
    Map<Setting, Map<Integer, Object>> found = new EnumMap<>(Setting.class);
    for (String name : names(source)) {
      Object value = source.getProperty(name);
      if (value != null) {
        Matcher index = INDEX.matcher(name);
        int position = index.find() ? Integer.parseInt(index.group(1)) : -1;
        found
            .computeIfAbsent(Setting.named(index.replaceFirst("")), unused -> new TreeMap<>())
            .put(position, value instanceof Iterable<?> list ? Joiner.on(',').join(list) : value);
      }
    }
    return found;
  }

  private static List<String> names(PropertySource<?> source) {
    return source instanceof EnumerablePropertySource<?> listed
        ? Arrays.stream(listed.getPropertyNames()).filter(Settings::isOurs).toList()
        : Arrays.stream(Setting.values()).map(Setting::fullName).toList();
  }

  @SuppressWarnings("UnusedException") // The cause quotes the value, which may hold a password.
  private static String resolve(
      ConfigurableEnvironment environment, Setting setting, String value) {
    try {
      return environment.resolveRequiredPlaceholders(value);
    } catch (IllegalArgumentException e) {
      throw setting.bad("has a placeholder with no value. Define it, or give it a default.");
    }
  }
}
