package dev.dollhouse.internal.web;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The items of a header such as {@code Cache-Control}, {@code Vary} or {@code Connection}, in lower
 * case. If a name occurs twice, the first counts.
 */
record Directives(Map<String, String> items) {
  /** Any longer time counts as this, by RFC 9111, 1.2.2. */
  static final long MAX_SECONDS = 1L << 31;

  private static final Directives NONE = new Directives(Map.of());

  /**
   * One member of a list. A comma inside quotes does not end it, unless the quote is never closed.
   */
  private static final Pattern MEMBER = Pattern.compile("(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|[^,])++");

  private static final Splitter COMMAS = Splitter.on(',');
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  static Directives of(Collection<String> lines) {
    if (lines.isEmpty()) {
      return NONE;
    }
    Map<String, String> items = new LinkedHashMap<>();
    for (String member : members(lines)) {
      String item = Ascii.toLowerCase(member);
      int equals = item.indexOf('=');
      items.putIfAbsent(
          equals < 0 ? item : item.substring(0, equals).strip(),
          equals < 0 ? "" : item.substring(equals + 1).replace("\"", "").strip());
    }
    return new Directives(items);
  }

  /** Returns the members of a header that is a list, as they were written, in a new list. */
  static List<String> members(Collection<String> lines) {
    List<String> members = new ArrayList<>();
    for (String line : lines) {
      // Most lines have no quotes, and the pattern is slow.
      Iterable<String> pieces =
          line.indexOf('"') < 0
              ? COMMAS.split(line)
              : MEMBER.matcher(line).results().map(MatchResult::group).toList();
      for (String piece : pieces) {
        if (!piece.isBlank()) {
          members.add(piece.strip());
        }
      }
    }
    return members;
  }

  boolean has(String name) {
    return items.containsKey(name);
  }

  /**
   * Returns a directive's seconds. The result is null if the directive is absent, and zero if its
   * value is not a number.
   */
  @Nullable Duration seconds(String name) {
    String value = items.get(name);
    return value == null ? null : parseSeconds(value);
  }

  /** Returns zero for anything but digits. */
  static Duration parseSeconds(String text) {
    return DIGITS.matcher(text).matches()
        ? Duration.ofSeconds(
            Math.min(requireNonNullElse(Longs.tryParse(text), MAX_SECONDS), MAX_SECONDS))
        : Duration.ZERO;
  }
}
