package dev.dollhouse.internal.web;

import dev.dollhouse.internal.block.Engine;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Evaluates the conditions of a GET or HEAD, by RFC 9110, 13. */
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
    // Several dates are no date.
    Instant known =
        HttpDates.parse(
            String.join(",", Getter.list(request.getHeaders("If-Modified-Since"))), now);
    Instant changed = HttpDates.parse(response.getHeader("Last-Modified"), now);
    return known != null && changed != null && !changed.isAfter(known);
  }

  /** Leaves the mark of a weak tag out, since the comparison is the weak one. */
  private static List<String> tagsIn(String text) {
    return ENTITY_TAG.matcher(text).results().map(tag -> tag.group(1)).toList();
  }
}
