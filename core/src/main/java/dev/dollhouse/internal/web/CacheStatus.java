package dev.dollhouse.internal.web;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import jakarta.servlet.http.HttpServletResponse;

/** Writes the {@code Cache-Status} header of RFC 9211. */
final class CacheStatus {
  static final String HEADER = "Cache-Status";

  private static final int MAX_DETAIL_LENGTH = 200;

  /** A detail may name a cookie or parameter, which the visitor chose. */
  private static final CharMatcher UNSAFE =
      CharMatcher.inRange(' ', '~').negate().or(CharMatcher.anyOf("\"\\"));

  private CacheStatus() {}

  static void hit(HttpServletResponse response) {
    response.setHeader(HEADER, "Dollhouse; hit");
  }

  static void stored(HttpServletResponse response) {
    response.setHeader(HEADER, "Dollhouse; fwd=miss; stored; detail=\"not in the cache\"");
  }

  static void forward(HttpServletResponse response, String kind, String detail) {
    response.setHeader(
        HEADER,
        "Dollhouse; fwd="
            + kind
            + "; detail=\""
            + UNSAFE.replaceFrom(Ascii.truncate(detail, MAX_DETAIL_LENGTH, "..."), '?')
            + '"');
  }
}
