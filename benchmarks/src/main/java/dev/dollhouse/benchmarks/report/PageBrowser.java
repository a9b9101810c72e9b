package dev.dollhouse.benchmarks.report;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.reflect.Reflection;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.benchmarks.servlet.MemoryRequest;
import dev.dollhouse.internal.dev.page.DevPage;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** Asks for dev mode's page from this machine, and takes its bytes. */
final class PageBrowser extends ServletOutputStream {
  private static final HttpServletRequest REQUEST =
      new HttpServletRequestWrapper(new MemoryRequest(MemoryRequest.CONTEXT, "/_dollhouse")) {
        @Override
        public String getServerName() {
          return "localhost";
        }

        @Override
        public String getRemoteAddr() {
          return "127.0.0.1";
        }
      };

  private final ByteArrayOutputStream body = new ByteArrayOutputStream();
  private final DevPage page;

  PageBrowser(FragmentCache cache) {
    page = requireNonNull(DevPage.of(cache));
  }

  ByteArrayOutputStream get() throws IOException {
    body.reset();
    HttpServletResponse response =
        Reflection.newProxy(
            HttpServletResponse.class,
            (proxy, method, arguments) -> method.getName().equals("getOutputStream") ? this : null);
    checkState(page.serve(REQUEST, response), "The page was not served");
    return body;
  }

  @Override
  public void write(int value) {
    body.write(value);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    body.write(bytes, offset, length);
  }

  @Override
  public boolean isReady() {
    return true;
  }

  @Override
  public void setWriteListener(WriteListener listener) {}
}
