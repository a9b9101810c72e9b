package dev.dollhouse.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.block.Tokens;
import dev.dollhouse.internal.block.WebRequest;
import dev.dollhouse.internal.store.Segment;
import dev.dollhouse.testservers.Await;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** DevTools restarts an application in a new class loader, and Dollhouse's classes stay. */
public class RestartTest {
  public interface Token {
    String getToken();
  }

  public static final class Csrf implements Token {
    @Override
    public String getToken() {
      return "abc";
    }
  }

  public static final class Request extends HttpServletRequestWrapper {
    public Request() {
      super(giving(HttpServletRequest.class, null));
    }
  }

  public static final class Response extends HttpServletResponseWrapper {
    public Response() {
      super(giving(HttpServletResponse.class, null));
    }
  }

  private static final class RestartLoader extends ClassLoader {
    RestartLoader() {
      super(RestartTest.class.getClassLoader());
    }

    Object create(Class<?> type) throws IOException, ReflectiveOperationException {
      try (InputStream in = getResourceAsStream(type.getName().replace('.', '/') + ".class")) {
        byte[] bytes = in.readAllBytes();
        return defineClass(type.getName(), bytes, 0, bytes.length).getConstructor().newInstance();
      }
    }
  }

  @Test
  void theClassesOfWrappersAndTokensDoNotKeepTheirLoader() throws Exception {
    WeakReference<ClassLoader> loader = serveOneRequest();

    Await.until(
        "the old class loader is collected",
        () -> {
          System.gc();
          return loader.get() == null;
        });
    assertThat(loader.get()).isNull();
  }

  private static WeakReference<ClassLoader> serveOneRequest() throws Exception {
    var loader = new RestartLoader();
    var response = (HttpServletResponse) loader.create(Response.class);
    assertThat(Wrappers.mayRewriteBody(response, null)).isFalse();
    assertThat(Wrappers.linkRewriter(response)).isNull();
    assertThat(LateWrappers.hideUser((HttpServletRequest) loader.create(Request.class))).isFalse();
    try (FragmentCache cache = FragmentCache.builder(Map.of()).release("1").build()) {
      var state =
          new RequestState(cache.engine(), giving(WebRequest.class, loader.create(Csrf.class)));
      List<String> plain = List.of(Segment.Slot.SYMBOLS.split(""));
      assertThat(Tokens.textOf(state, new Segment.Slot("_csrf", "getToken", plain)))
          .isEqualTo("abc");
    }
    return new WeakReference<>(loader);
  }

  public static <T> T giving(Class<T> type, Object answer) {
    return Reflection.newProxy(type, (proxy, method, arguments) -> answer);
  }
}
