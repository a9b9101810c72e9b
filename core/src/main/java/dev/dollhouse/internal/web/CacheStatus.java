package dev.dollhouse.internal.web;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes Dollhouse's member of one response's {@code Cache-Status} header (RFC 9211), after the
 * members of any other caches.
 */
final class CacheStatus {
  static final String HEADER = "Cache-Status";

  private static final int MAX_DETAIL_LENGTH = 200;

  /**
   * The characters to replace in a detail. A detail may name a cookie or parameter, and the visitor
   * chooses those names.
   */
  private static final CharMatcher UNSAFE =
      CharMatcher.inRange(' ', '~').negate().or(CharMatcher.anyOf("\"\\"));

  private @Nullable String member;
  private @Nullable String withoutCdn;

  void hit(HttpServletResponse response) {
    write(response, "Dollhouse; hit");
  }

  void stored(HttpServletResponse response) {
    write(response, "Dollhouse; fwd=miss; stored; detail=\"not in the cache\"");
  }

  void forward(HttpServletResponse response, String kind, String detail) {
    write(response, "Dollhouse; fwd=" + kind + "; detail=" + quoted(detail));
  }

  /** Adds whether a CDN may keep the page, or why not. */
  void cdn(HttpServletResponse response, String verdict) {
    withoutCdn = requireNonNullElse(withoutCdn, member);
    write(response, withoutCdn + "; cdn=" + quoted(verdict));
  }

  private static String quoted(String detail) {
    return '"' + UNSAFE.replaceFrom(Ascii.truncate(detail, MAX_DETAIL_LENGTH, "..."), '?') + '"';
  }

  /** Writes the member again, after the application has set the header or reset the response. */
  void restore(HttpServletResponse response) {
    if (member != null) {
      write(response, member);
    }
  }

  private void write(HttpServletResponse response, String next) {
    String value = next;
    if (response.containsHeader(HEADER)) {
      List<String> members = Directives.members(response.getHeaders(HEADER));
      members.remove(member);
      members.add(next);
      value = String.join(", ", members);
    }
    member = next;
    response.setHeader(HEADER, value);
  }
}
