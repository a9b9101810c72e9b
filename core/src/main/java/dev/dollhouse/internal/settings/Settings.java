package dev.dollhouse.internal.settings;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import dev.dollhouse.internal.key.TextNormalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Finds Dollhouse's settings among environment variables, system properties and other maps, and
 * parses values that several settings share.
 */
public final class Settings {
  private static final Pattern OURS = Pattern.compile("(?i)dollhouse[._].*", Pattern.DOTALL);

  /** What Kubernetes and Docker put in the environment for a service that is called dollhouse. */
  private static final Pattern SERVICE_LINK =
      Pattern.compile("DOLLHOUSE_(\\w+_)?(SERVICE_HOST|PORT)(_\\w+)?");

  public static final String DEFAULT_NAMESPACE = "app";

  private Settings() {}

  /**
   * Returns the settings of this process by full name. A system property overrides an environment
   * variable.
   */
  public static Map<String, String> ofProcess() {
    Map<String, String> settings = among(System.getenv());
    Properties properties = System.getProperties();
    settings.putAll(
        among(
            Maps.toMap(
                properties.stringPropertyNames(), name -> properties.getProperty(name, ""))));
    return settings;
  }

  /**
   * Returns the settings in a map, by full name.
   *
   * @throws IllegalArgumentException if a name starts like a setting's and is none
   */
  public static Map<String, String> among(Map<String, String> values) {
    Map<String, String> settings = new TreeMap<>();
    values.forEach(
        (name, value) -> {
          if (isOurs(name)) {
            settings.put(Setting.named(name).fullName(), value);
          }
        });
    return settings;
  }

  /** Tells whether a name starts like a setting's, and so has to be one. */
  public static boolean isOurs(String name) {
    return OURS.matcher(TextNormalizer.trim(name)).matches()
        && !SERVICE_LINK.matcher(name).matches();
  }

  /** Reads the value of {@code dollhouse.namespace}. */
  public static String namespace(String value) {
    String name = TextNormalizer.trim(value);
    Setting.NAMESPACE.check(
        name.matches("[\\w.-]{1,64}"),
        "is not a name. Use up to 64 letters, digits, dots and dashes.");
    return name;
  }

  /** Returns the namespace for an application's name or context path. */
  public static String namespaceOf(String application) {
    String name = application.replaceAll("[^\\w.-]+", "-").replaceFirst("^-", "");
    return name.isEmpty() ? DEFAULT_NAMESPACE : Ascii.truncate(name, 64, "");
  }

  /** Returns a word in lower case, without the spaces around it. */
  public static String word(String text) {
    return TextNormalizer.trim(text).toLowerCase(Locale.ROOT);
  }

  /**
   * Tells whether a name starts with a quote or bracket. Properties files and Docker's env files
   * keep those, and the name would then silently match nothing.
   */
  public static boolean isQuoted(String name) {
    return name.matches("(?s)[\"'“‘„\\[].*");
  }

  /** Returns the items of a list, which commas or line ends separate. */
  public static List<String> list(String text) {
    return TextNormalizer.list(text.replaceAll("\\R", ","));
  }

  /** Returns the sorted names in some {@linkplain #list lists}. */
  public static List<String> names(String... lists) {
    return list(String.join(",", lists)).stream().distinct().sorted().toList();
  }
}
