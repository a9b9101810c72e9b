package dev.dollhouse.internal.settings;

import com.google.common.base.CharMatcher;
import dev.dollhouse.internal.key.TextNormalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One setting, and the ways to read its value. */
public enum Setting {
  ENABLED("enabled"),
  MODE("mode"),
  STORE("store"),
  SQL_MAX_SIZE("sql.max-size"),
  PURGE_AGAIN_AFTER("purge-again-after"),
  MAX_MEMORY("max-memory"),
  NAMESPACE("namespace"),
  RELEASE("release"),
  ROLES("roles"),
  IGNORE("ignore"),
  SHARED_THREAD_LOCALS("shared-thread-locals"),
  PAGES("pages"),
  CDN("cdn"),
  CDN_TOKEN("cdn.token"),
  TOKEN_ATTRIBUTES("token-attributes"),
  GUEST_COOKIES("guest.cookies"),
  GUEST_SESSION_ATTRIBUTES("guest.session-attributes"),
  GUEST_IGNORE("guest.ignore");

  private static final CharMatcher SEPARATORS = CharMatcher.anyOf("._-").or(TextNormalizer.SPACE);
  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,12}(?:\\.\\d{1,6})?) ?(?:([kmg])i?b?|b)");

  private final String fullName;

  Setting(String name) {
    this.fullName = "dollhouse." + name;
  }

  public String fullName() {
    return fullName;
  }

  /**
   * Finds a setting however its name is cased or punctuated, as in {@code DOLLHOUSE_MAX_MEMORY}.
   */
  public static Setting named(String name) {
    for (Setting setting : values()) {
      if (SEPARATORS.removeFrom(setting.fullName).equalsIgnoreCase(SEPARATORS.removeFrom(name))) {
        return setting;
      }
    }
    throw new IllegalArgumentException(
        name
            + " is not a setting. Use one of: "
            + Arrays.stream(values()).map(Setting::fullName).collect(Collectors.joining(", "))
            + ".");
  }

  /**
   * Throws unless a value is good. The value itself stays out of the message, since it may hold a
   * password.
   */
  public void check(boolean good, String causeAndFix) {
    if (!good) {
      throw bad(causeAndFix);
    }
  }

  public IllegalArgumentException bad(String causeAndFix) {
    return new IllegalArgumentException("The value of " + fullName + " " + causeAndFix);
  }

  public boolean flag(String value) {
    return switch (Settings.word(value)) {
      case "true", "yes", "on", "1" -> true;
      case "false", "no", "off", "0" -> false;
      default -> throw bad("is neither true nor false. Give one of those.");
    };
  }

  public List<String> names(String... lists) {
    List<String> names = Settings.names(lists);
    check(
        names.stream().noneMatch(Settings::isQuoted),
        "has quotes or brackets. Give the bare names, with commas between them.");
    return names;
  }

  public long bytes(String value) {
    Matcher size = SIZE.matcher(TextNormalizer.tidy(value).toLowerCase(Locale.ROOT));
    check(size.matches(), "is not a size with a unit. Give one such as 512KB, 64MB or 1GB.");
    int shift = size.group(2) == null ? 0 : 10 * (1 + "kmg".indexOf(size.group(2)));
    return Math.round(Double.parseDouble(size.group(1)) * (double) (1L << shift));
  }
}
