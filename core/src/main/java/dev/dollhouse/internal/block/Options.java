package dev.dollhouse.internal.block;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.dollhouse.internal.key.TextNormalizer.SPACE;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import dev.dollhouse.internal.key.TextNormalizer;
import dev.dollhouse.internal.purge.Tags;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Input.Kind;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a block's attributes, the same way for every adapter. A mistake is an {@link
 * IllegalArgumentException} with the cause and the fix, to which the adapter adds the place.
 */
public final class Options {
  public static final List<String> NAMES =
      List.of("ttl", "key", "vary", "ignore", "tags", "if", "until", "stale", "name");

  public static final String MISSING_TTL =
      "ttl is missing. Every block must expire: add one such as ttl=\"1h\".";

  private static final Splitter WORDS =
      Splitter.on(SPACE.or(CharMatcher.is(','))).omitEmptyStrings();
  private static final Pattern COLON = Pattern.compile(" ?: ?");
  private static final Pattern VARIABLE = Pattern.compile("\\*|[@#]?[\\p{L}_$][^\\s{}\\[\\]()*]*");

  private static final Map<String, Input> PLAIN_PARTS =
      ImmutableMap.of(
          "user",
          Input.USER,
          "role",
          Input.ROLES,
          "session",
          Input.SESSION,
          "url",
          Input.URL,
          "path",
          Input.PATH);
  private static final Map<String, Kind> NAMED_PARTS =
      ImmutableMap.of(
          "param",
          Kind.PARAMETER,
          "header",
          Kind.HEADER,
          "cookie",
          Kind.COOKIE,
          "session",
          Kind.SESSION_ATTRIBUTE);

  private Options() {}

  public static boolean isBuiltInPart(String name) {
    return PLAIN_PARTS.containsKey(name) || NAMED_PARTS.containsKey(name);
  }

  /** Reads {@code vary}, given the names of the parts that the application registered. */
  public static List<Input> vary(String text, Set<String> registered) {
    Set<Input> parts = new TreeSet<>();
    for (String part : WORDS.split(COLON.matcher(TextNormalizer.tidy(text)).replaceAll(":"))) {
      int colon = part.indexOf(':');
      String word = (colon < 0 ? part : part.substring(0, colon)).toLowerCase(Locale.ROOT);
      String name = part.substring(colon + 1);
      Kind kind = NAMED_PARTS.get(word);
      if (colon < 0 && PLAIN_PARTS.containsKey(word)) {
        parts.add(PLAIN_PARTS.get(word));
      } else if (colon < 0 && registered.contains(word)) {
        parts.add(new Input(Kind.PART, word));
      } else if (colon > 0 && kind != null && !name.isEmpty()) {
        parts.add(kind == Kind.HEADER ? Input.header(name) : new Input(kind, name));
      } else {
        List<String> known = new ArrayList<>(PLAIN_PARTS.keySet());
        NAMED_PARTS.keySet().forEach(prefix -> known.add(prefix + ":NAME"));
        known.addAll(new TreeSet<>(registered));
        throw new IllegalArgumentException(
            "vary names the unknown part \""
                + part
                + "\". Use one of: "
                + String.join(", ", known)
                + ". Variables go in key.");
      }
    }
    return List.copyOf(parts);
  }

  /** Reads {@code ignore}. A session attribute may be written with or without its prefix. */
  public static Set<String> ignore(String text) {
    Set<String> names = new TreeSet<>();
    for (String word : WORDS.split(text)) {
      String name = word.replaceFirst("^(session|sessionScope|application)[.:]", "");
      checkArgument(
          VARIABLE.matcher(name).matches(),
          "ignore takes the names of variables, beans and classes, and \"%s\" is not one. Write it as in ignore=\"bestSellers\", or ignore=\"*\" for all.",
          word);
      names.add(name);
    }
    return names;
  }

  /** Reads the value of {@code if}, where null is false. */
  public static boolean flag(@Nullable Object value) {
    String text = TextNormalizer.trim(String.valueOf(requireNonNullElse(value, false)));
    checkArgument(
        text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"),
        "if=\"%s\" is neither true nor false. Write a condition, as in if=\"${%s}\".",
        text,
        text);
    return text.equalsIgnoreCase("true");
  }

  /** Reads {@code name}. */
  public static String name(String text) {
    String name = TextNormalizer.trim(text);
    checkArgument(
        !name.isEmpty()
            && !name.contains("${")
            && !name.contains(",")
            && name.length() <= Tags.MAX_LENGTH,
        "name=\"%s\" is not a label. Give fixed text without commas, such as name=\"sidebar\"; computed names go in tags.",
        name);
    return name;
  }

  /** Reads {@code until}. A date or time without a zone is in the server's. */
  @SuppressWarnings("JavaUtilDate")
  public static @Nullable Instant until(@Nullable Object value) {
    if (value == null || (value instanceof String text && TextNormalizer.trim(text).isEmpty())) {
      return null;
    } else if (value instanceof Date date) {
      return Instant.ofEpochMilli(date.getTime());
    } else if (value instanceof Calendar calendar) {
      return calendar.toInstant();
    } else if (value instanceof LocalDate date) {
      return until(date.atStartOfDay());
    } else if (value instanceof LocalDateTime time) {
      return time.atZone(ZoneId.systemDefault()).toInstant();
    } else if (value instanceof TemporalAccessor time
        && time.isSupported(ChronoField.INSTANT_SECONDS)) {
      return Instant.from(time);
    } else if (value instanceof String text) {
      try {
        String iso = TextNormalizer.tidy(text).replaceFirst("^(.{10}) ", "$1T");
        return until(
            iso.length() == 10
                ? LocalDate.parse(iso)
                : DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    iso, ZonedDateTime::from, LocalDateTime::from));
      } catch (DateTimeParseException e) {
        throw notAnInstant(value, e);
      }
    }
    throw notAnInstant(value.getClass().getName(), null);
  }

  private static IllegalArgumentException notAnInstant(Object value, @Nullable Exception cause) {
    return new IllegalArgumentException(
        "until=\""
            + value
            + "\" is not an instant. Give an Instant, a date and time, or text such as 2030-01-31T09:00Z.",
        cause);
  }
}
