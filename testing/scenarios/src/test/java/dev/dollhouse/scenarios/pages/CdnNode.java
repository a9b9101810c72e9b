package dev.dollhouse.scenarios.pages;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.scenarios.site.Login;
import dev.dollhouse.scenarios.site.SignInFilter;
import dev.dollhouse.scenarios.site.Tomcat;
import dev.dollhouse.servlet.DollhouseInitializer;
import dev.dollhouse.testservers.Await;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.web.util.WebUtils;

/** One server of a site behind a CDN, on Tomcat. A visitor signs in by the cookie {@code login}. */
final class CdnNode implements AutoCloseable {
  final Application application;
  final FragmentCache cache;

  /** The paths of the requests that have reached it. */
  final Multiset<String> requests = ConcurrentHashMultiset.create();

  CdnNode(Consumer<FragmentCache.Builder> settings, Function<String, Handler> pages)
      throws Exception {
    application =
        new Application(
            new Tomcat(),
            builder -> settings.accept(builder.set("dollhouse.pages", "/products/* 1h cdn")),
            (context, started) -> {
              new DollhouseInitializer(started).onStartup(Set.of(), context);
              context
                  .addFilter("sign-in", new SignInFilter(this::loginOf))
                  .addMappingForUrlPatterns(null, true, "/*");
              Handler byPath =
                  (request, response) ->
                      requireNonNullElse(pages.apply(request.getServletPath()), Handler.hello())
                          .handle(request, response);
              context.addServlet("pages", Application.servlet(byPath)).addMapping("/");
            });
    cache = application.cache;
    // Other tests' classes have thread-locals with initial values, which are new to the first page.
    awaitShared("/products/first");
  }

  private Login loginOf(HttpServletRequest request) {
    requests.add(request.getServletPath());
    Cookie login = WebUtils.getCookie(request, "login");
    return login == null ? null : new Login(login.getValue(), login.getValue());
  }

  /** Returns a guest's page once it is shared, which on a busy machine may take another request. */
  Reply awaitShared(String url) {
    return awaitShared(application.guest(), url);
  }

  static Reply awaitShared(Browser guest, String url) {
    var reply = new AtomicReference<Reply>();
    Await.until(
        "the page is shared",
        () -> {
          reply.set(guest.get(url));
          return reply.get().header("Cache-Status").endsWith("cdn=\"shared\"");
        });
    return reply.get();
  }

  @Override
  public void close() throws Exception {
    application.close();
  }
}
