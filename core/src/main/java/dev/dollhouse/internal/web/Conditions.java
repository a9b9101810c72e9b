package dev.dollhouse.internal.web;

import dev.dollhouse.internal.block.Engine;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Evaluates {@code If-None-Match} and {@code If-Modified-Since}, by RFC 9110, 13. */
final class Conditions {
  private static final Pattern ENTITY_TAG = Pattern.compile("(?:W/)?(\"[^\"]*\"|[^\\s,]+)");

  private Conditions() {}

  static boolean isOne(String header) {
    return header.equalsIgnoreCase("If-None-Match") || header.equalsIgnoreCase("If-Modified-Since");
  }

  /** Tells whether the client has the page already. */
  static boolean isUnchanged(
      HttpServletRequest request,
      @Nullable String etag,
      HttpServletResponse response,
      Engine engine) {
    if (request.getHeader("If-None-Match") != null) {
      List<String> known =
          tagsIn(String.join(",", Getter.list(request.getHeaders("If-None-Match"))));
      return known.contains("*")
          || (etag != null && tagsIn(etag).stream().anyMatch(known::contains));
    } else if (request.getHeader("If-Modified-Since") == null) {
      return false;
    }
    Instant now = Instant.ofEpochMilli(engine.now());
    // Several dates are invalid, and joining them makes the parse fail.
    Instant known =
        HttpDates.parse(
            String.join(",", Getter.list(request.getHeaders("If-Modified-Since"))), now);
    Instant changed = HttpDates.parse(response.getHeader("Last-Modified"), now);
    return known != null && changed != null && !changed.isAfter(known);
  }

  /**
   * Returns the entity tags without any {@code W/}, since {@code If-None-Match} uses the weak
   * comparison.
   */
  private static List<String> tagsIn(String text) {
    return ENTITY_TAG.matcher(text).results().map(tag -> tag.group(1)).toList();
  }
}
