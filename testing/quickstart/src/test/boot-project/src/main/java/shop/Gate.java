package shop;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.stereotype.Component;

/** A filter of the default order, which a page hit must not skip. */
@Component
class Gate extends HttpFilter {
  volatile boolean closed;

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    if (closed) {
      response.setStatus(403);
    } else {
      chain.doFilter(request, response);
    }
  }
}
