package dev.dollhouse.internal.dev.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.net.InetAddresses;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.security.MessageDigest;
import java.util.Collections;
import java.util.UUID;
import java.util.regex.Pattern;

/** Keeps the page from other machines, and its actions from other sites. */
final class AccessGuard {
  private static final Pattern PROXY_HEADER =
      Pattern.compile("forwarded|x-forwarded-.*|via|x-real-ip", Pattern.CASE_INSENSITIVE);

  private final String token = UUID.randomUUID().toString();

  /**
   * Tells whether a request comes straight from this machine. A loopback address is not enough: a
   * local proxy has one too, and so has a browser that another site sent here by DNS rebinding.
   */
  static boolean isDirect(HttpServletRequest request) {
    String host = request.getServerName();
    return isLoopback(request.getRemoteAddr())
        && (host.equalsIgnoreCase("localhost") || isLoopback(host))
        && Collections.list(request.getHeaderNames()).stream()
            .noneMatch(PROXY_HEADER.asMatchPredicate());
  }

  /** Accepts only IP literals, so that no name is ever resolved. */
  private static boolean isLoopback(String address) {
    String literal = CharMatcher.anyOf("[]").trimFrom(address);
    return !literal.contains("%")
        && InetAddresses.isInetAddress(literal)
        && InetAddresses.forString(literal).isLoopbackAddress();
  }

  /** A client that is not a browser sends neither header, and still needs the token. */
  static boolean isSameOrigin(HttpServletRequest request) {
    String site = request.getHeader("Sec-Fetch-Site");
    String origin = request.getHeader("Origin");
    return (site == null || site.equals("same-origin"))
        && (origin == null
            || (origin + request.getRequestURI())
                .equalsIgnoreCase(request.getRequestURL().toString()));
  }

  static void protect(HttpServletResponse response, String styleHash) {
    response.setHeader(
        "Content-Security-Policy",
        "default-src 'none'; style-src '"
            + styleHash
            + "'; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'");
    response.setHeader("Cache-Control", "no-store");
    response.setHeader("X-Frame-Options", "DENY");
    response.setHeader("X-Content-Type-Options", "nosniff");
    response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
    // With no-referrer, a browser would send the page's own forms with "Origin: null".
    response.setHeader("Referrer-Policy", "same-origin");
  }

  String token() {
    return token;
  }

  boolean hasToken(HttpServletRequest request) {
    String given = request.getParameter(Forms.TOKEN);
    return given != null && MessageDigest.isEqual(token.getBytes(UTF_8), given.getBytes(UTF_8));
  }
}
