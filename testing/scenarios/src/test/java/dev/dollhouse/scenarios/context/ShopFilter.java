package dev.dollhouse.scenarios.context;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.security.Principal;

/** An application's filter, which takes the tenant, the user and the links' host from headers. */
final class ShopFilter extends HttpFilter {
  static final ThreadLocal<String> TENANT = new ThreadLocal<>();
  static final ThreadLocal<String> REQUEST_ID = new ThreadLocal<>();

  /** A user as a token names one. Every issuer has a subject 42. */
  public record Subject(String getIssuer) implements Principal {
    @Override
    public String getName() {
      return "42";
    }
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    TENANT.set(request.getHeader("X-Tenant"));
    REQUEST_ID.set(request.getHeader("X-Request-Id"));
    try {
      chain.doFilter(signedIn(request), rewriting(request, response));
    } finally {
      TENANT.remove();
      REQUEST_ID.remove();
    }
  }

  private static HttpServletRequest signedIn(HttpServletRequest request) {
    String issuer = request.getHeader("X-Issuer");
    return issuer == null
        ? request
        : new HttpServletRequestWrapper(request) {
          @Override
          public Principal getUserPrincipal() {
            return new Subject(issuer);
          }
        };
  }

  /** Puts {@code X-Host} before each link that ends in {@code X-Ending}. */
  private static HttpServletResponse rewriting(
      HttpServletRequest request, HttpServletResponse response) {
    String host = request.getHeader("X-Host");
    String ending = request.getHeader("X-Ending");
    return host == null
        ? response
        : new HttpServletResponseWrapper(response) {
          @Override
          public String encodeURL(String url) {
            return super.encodeURL(ending == null || url.endsWith(ending) ? host + url : url);
          }
        };
  }
}
