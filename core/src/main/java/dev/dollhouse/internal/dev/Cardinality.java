package dev.dollhouse.internal.dev;

import dev.dollhouse.internal.block.Render;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.store.Input;
import java.net.URL;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How many different values a part of a key is likely to have, guessed from its kind and from one
 * value. The constants are in rising order of risk, and callers compare them.
 */
enum Cardinality {
  /** A role, locale, flag or the like. */
  FEW(""),
  /**
   * A user, a model or the id in a URL: as many as the application has, which is what a cache is
   * for.
   */
  POPULATION(""),
  /** A number or a record, which may be bounded or not. */
  UNKNOWN("a new value on most requests"),
  TEXT("free text"),
  IDS("a list of ids, and every selection or order of them is another key"),
  RANDOM("a random id"),
  TIME("the time"),
  URL("the URL, which visitors and crawlers can vary without end"),
  SESSION("the session, and every visitor who drops the cookie starts another"),
  CLIENT("different for nearly every client or request");

  private static final Set<String> URL_GETTERS =
      Set.of("URL", "PATH", "REQUEST_URI", "QUERY", "MAPPING", "PARAMETERS");
  private static final Set<String> SESSION_GETTERS =
      Set.of("SESSION", "REQUESTED_SESSION", "SESSION_CREATED", "SESSION_ACCESSED");
  private static final Set<String> CLIENT_INPUTS =
      Set.of(
          "CLIENT_ADDRESS",
          "CLIENT_PORT",
          "REQUEST_ID",
          "COOKIES",
          "user-agent",
          "referer",
          "cookie",
          "x-forwarded-for",
          "x-request-id");
  private static final Pattern SMALL_NUMBERS =
      Pattern.compile("(?:[\\w-]+=)?-?\\d{1,9}(?:&[\\w-]+=\\d{1,9}){0,3}");
  private static final Pattern ID_LIST = Pattern.compile("\\[?\\d+[,;|_\\h-][\\d,;|_\\h-]*]?");
  private static final Pattern RANDOM_ID =
      Pattern.compile("-?\\d{12,}|0\\.\\d{9,}|[\\p{XDigit}-]{16,}");
  private static final Pattern ID_PARAMETER =
      Pattern.compile("\\b(?:id|\\w+(?:Id|_id))=(\\d{1,9})\\b");
  private static final long NEAR_MILLIS = 5000;

  /** Completes "The part is …". */
  final String description;

  Cardinality(String description) {
    this.description = description;
  }

  /**
   * Tells whether an input, such as the URL or the session, has endless values in any application.
   */
  static boolean isEndless(@Nullable Input input) {
    return input != null && of(input).compareTo(URL) >= 0;
  }

  static Cardinality of(Render.Part part, RequestState state, String path, boolean ofPage) {
    Cardinality byKind = part.input() == null ? UNKNOWN : of(part.input());
    Render.Value first = part.values().get(0);
    if (byKind != UNKNOWN) {
      return byKind;
    } else if (!first.tag().isEmpty()) {
      return POPULATION;
    }
    Cardinality byValue =
        of(
            part.isFolded()
                ? part.values().stream().map(Render.Value::value).toList()
                : first.value(),
            state,
            path,
            ofPage);
    return switch (part.role()) {
      case DECLARED, VALUE -> byValue;
      // An object's name, code or address is the application's data, whatever it looks like.
      case PROPERTY -> byValue == FEW || byValue == TIME || byValue == SESSION ? byValue : UNKNOWN;
      case COLUMN, CHOICE, TEST -> FEW;
    };
  }

  private static Cardinality of(
      @Nullable Object given, RequestState state, String path, boolean ofPage) {
    Object value =
        given instanceof List<?> values
                && values.size() == 1
                && values.get(0) instanceof String only
            ? only
            : given;
    if (value == null
        || value instanceof Boolean
        || value instanceof Enum
        || value instanceof Locale) {
      return FEW;
    } else if (value instanceof Collection<?> items) {
      return items.isEmpty()
          ? FEW
          : items.stream().allMatch(item -> item instanceof Number || item instanceof UUID)
              ? IDS
              : UNKNOWN;
    } else if (value instanceof long[] || value instanceof int[] || value instanceof Number[]) {
      return IDS;
    } else if (isNow(value, state.engine().now()) || isNow(value, System.currentTimeMillis())) {
      return TIME;
    } else if (!(value instanceof String || value instanceof Number || value instanceof UUID)) {
      return UNKNOWN;
    }
    String text = value.toString();
    if (!path.isEmpty()
        && (text.equals(path)
            || (text.startsWith("/") && text.length() > 1 && path.endsWith(text))
            || text.startsWith(path + '?')
            || (text.startsWith("http") && text.contains(path) && path.length() > 1))) {
      return ofPage ? POPULATION : URL;
    } else if (state.value(Input.SESSION) instanceof String id
        && id.length() > 7
        && text.contains(id)) {
      return SESSION;
    } else if ((!text.isEmpty() && (path + '/').contains('/' + text + '/'))
        || isIdInQuery(text, state)) {
      return POPULATION;
    } else if (RANDOM_ID.matcher(text).matches() && !text.matches("(\\d{1,7}-)++\\d+")) {
      return RANDOM;
    } else if (value instanceof Number || SMALL_NUMBERS.matcher(text).matches()) {
      return UNKNOWN;
    }
    return ID_LIST.matcher(text).matches() && !text.matches("\\d{4}-\\d\\d(-\\d\\d)?") ? IDS : TEXT;
  }

  private static boolean isIdInQuery(String text, RequestState state) {
    return ID_PARAMETER
        .matcher(String.valueOf(state.value(Input.URL)))
        .results()
        .anyMatch(id -> id.group(1).equals(text));
  }

  private static Cardinality of(Input input) {
    String name = input.name();
    return switch (input.kind()) {
      case USER, PRINCIPAL -> POPULATION;
      case ROLES, ROLE, TOKEN, VIEW -> FEW;
      case CONTEXT -> input.equals(Input.THREAD_LOCALS) ? UNKNOWN : FEW;
      case REQUEST, HEADER ->
          URL_GETTERS.contains(name)
              ? URL
              : SESSION_GETTERS.contains(name)
                  ? SESSION
                  : CLIENT_INPUTS.contains(name) ? CLIENT : UNKNOWN;
      default -> UNKNOWN;
    };
  }

  @SuppressWarnings("JavaUtilDate")
  private static boolean isNow(Object value, long now) {
    long millis;
    if (value instanceof Long number) {
      millis = number;
    } else if (value instanceof Date date) {
      millis = date.getTime();
    } else if (value instanceof LocalDateTime local) {
      millis = local.atZone(ZoneId.systemDefault()).toEpochSecond() * 1000;
    } else if (value instanceof TemporalAccessor time
        && time.isSupported(ChronoField.INSTANT_SECONDS)) {
      millis = time.getLong(ChronoField.INSTANT_SECONDS) * 1000;
    } else {
      return false;
    }
    // A test's clock may stand near zero, where every small number would pass for the time.
    return now > Integer.MAX_VALUE && Math.abs(now - millis) < NEAR_MILLIS;
  }
}
