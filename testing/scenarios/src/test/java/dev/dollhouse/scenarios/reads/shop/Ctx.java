package dev.dollhouse.scenarios.reads.shop;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Objects;
import java.util.UUID;
import org.slf4j.MDC;

/** Who is asking, as the application's filter leaves it in thread-locals. */
public final class Ctx {
  private static final ThreadLocal<String> USER = ThreadLocal.withInitial(() -> "guest");
  private static final ThreadLocal<String> TENANT = ThreadLocal.withInitial(() -> "acme");
  private static final ThreadLocal<String> REGION = ThreadLocal.withInitial(() -> "eu");

  private Ctx() {}

  public static String user() {
    return USER.get();
  }

  /** Returns Hibernate's tenant. */
  public static String tenant() {
    return TENANT.get();
  }

  /** Returns the name of the database to use. */
  public static String region() {
    return REGION.get();
  }

  public static String motto() {
    return Calls.count("motto", "Built to last");
  }

  public static String initial() {
    return Calls.count("initial", user().substring(0, 1));
  }

  /** Runs the work as it would run for a visitor of this tenant and region. */
  public static void in(String tenant, String region, Runnable work) {
    TENANT.set(tenant);
    REGION.set(region);
    try {
      work.run();
    } finally {
      clear();
    }
  }

  static void filter(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    var http = (HttpServletRequest) request;
    USER.set(Objects.requireNonNullElse(http.getRemoteUser(), "guest"));
    TENANT.set(Objects.requireNonNullElse(http.getHeader("X-Tenant"), "acme"));
    REGION.set(Objects.requireNonNullElse(http.getHeader("X-Region"), "eu"));
    MDC.put("nickname", http.getHeader("X-Nickname"));
    MDC.put("requestId", UUID.randomUUID().toString());
    MDC.put("startedAt", Long.toString(System.nanoTime()));
    try {
      chain.doFilter(request, response);
    } finally {
      MDC.clear();
      clear();
    }
  }

  private static void clear() {
    USER.remove();
    TENANT.remove();
    REGION.remove();
  }
}
