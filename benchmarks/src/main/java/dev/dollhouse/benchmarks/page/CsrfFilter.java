package dev.dollhouse.benchmarks.page;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import java.io.IOException;
import java.util.Base64;
import java.util.concurrent.ThreadLocalRandom;

/** Gives each request a new token, of the shape and length that Spring Security's has. */
public final class CsrfFilter implements Filter {
  static final String FORM =
      "<form method=\"post\" action=\"/cart\"><input type=\"hidden\" name=\"${_csrf.parameterName}\""
          + " value=\"${_csrf.token}\"/><button>Buy</button></form>";

  private volatile String lastToken = "";

  /** What a page finds in the attribute {@code _csrf}. */
  public interface CsrfToken {
    String getToken();

    default String getParameterName() {
      return "_csrf";
    }
  }

  /** Public, for EL to call. */
  public record Token(String getToken) implements CsrfToken {}

  CsrfFilter() {}

  String lastToken() {
    return lastToken;
  }

  @Override
  public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    byte[] random = new byte[72];
    ThreadLocalRandom.current().nextBytes(random);
    String token = Base64.getUrlEncoder().encodeToString(random);
    lastToken = token;
    request.setAttribute("_csrf", new Token(token));
    chain.doFilter(request, response);
  }
}
