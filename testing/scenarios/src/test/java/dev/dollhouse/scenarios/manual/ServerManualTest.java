package dev.dollhouse.scenarios.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.pages.Browser;
import dev.dollhouse.scenarios.site.FakeClock;
import dev.dollhouse.scenarios.site.Jetty;
import dev.dollhouse.servlet.DollhouseInitializer;
import dev.dollhouse.testservers.Example;
import dev.dollhouse.thymeleaf.CacheDialect;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.Context;
import org.thymeleaf.context.WebContext;
import org.thymeleaf.web.servlet.JakartaServletWebApplication;

/**
 * Runs the examples of setting up and of guest pages. Every reply is the number of the request that
 * rendered it.
 */
class ServerManualTest {
  private static final String BLOCK =
      "<cache:fragment ttl='1d' ignore='n'>[[${n}]]</cache:fragment>";

  private final Jetty jetty = new Jetty();
  private final FakeClock clock = new FakeClock();
  private final TemplateEngine templateEngine = new TemplateEngine();
  private final AtomicInteger requests = new AtomicInteger();
  private volatile Consumer<HttpServletRequest> controller = request -> {};
  private FragmentCache cache;
  private int port;

  @TempDir Path webRoot;

  @AfterEach
  void stop() throws Exception {
    jetty.stop();
    if (cache != null) {
      cache.close();
    }
  }

  @Test
  void inAWar() throws Exception {
    Class<?> setup =
        Example.in("docs/setup.md", "implements CacheSetup").java().declare("ShopCache.class");
    serve(BLOCK, (none, context) -> new DollhouseInitializer().onStartup(Set.of(setup), context));
    cache =
        Example.in("docs/setup.md", "Caching.cache(")
            .java()
            .importing(CacheDialect.class)
            .given("templateEngine", templateEngine)
            .given("servletContext", ServletContext.class, jetty.context().getServletContext())
            .run("cache");

    guest().header("X-Tenant", "oak").get("/").shows("1");
    guest().header("X-Tenant", "elm").get("/").shows("2");
    guest().header("X-Tenant", "oak").get("/").shows("1");
    cache.clear();
    guest().header("X-Tenant", "oak").get("/").shows("4");
  }

  @Test
  void inAnEmbeddedServer() throws Exception {
    cache =
        Example.in("docs/setup.md", "DollhouseInitializer")
            .java()
            .given("context", jetty.context())
            .run("cache");
    templateEngine.addDialect(new CacheDialect());
    serve(BLOCK, (none, context) -> {});

    guest().get("/").shows("1");
    guest().get("/").shows("1");
    cache.clear();
    guest().get("/").shows("3");
  }

  @Test
  void withoutAServer() {
    cache =
        Example.in("docs/setup.md", "new CacheDialect(cache)")
            .java()
            .importing(CacheDialect.class)
            .given("templateEngine", templateEngine)
            .run("cache");

    assertThat(List.of(1, 2))
        .map(n -> templateEngine.process(BLOCK, new Context(Locale.ROOT, Map.of("n", n))))
        .containsExactly("1", "1");
  }

  @Test
  void rulesInTheSetting() throws Exception {
    var properties = new Properties();
    properties.load(new StringReader(Example.in("docs/pages.md", "dollhouse.pages").text()));
    servePages(
        builder -> properties.forEach((name, value) -> builder.set((String) name, (String) value)));

    cachedAs("/", "1");
    cachedAs("/products/7", "2");
    assertThat(guest().get("/about").headers("Cache-Status")).isEmpty();
    clock.advance(Duration.ofMinutes(6));
    cachedAs("/", "4");
    guest().get("/products/7").wasHit();
    cache.invalidate("catalog");
    guest().get("/").wasHit();
    cachedAs("/products/7", "5");
  }

  @Test
  void aRuleInCode() throws Exception {
    servePages(
        Example.in("docs/pages.md", "PageRule.of")
            .java()
            .taking("builder", FragmentCache.Builder.class));

    cachedAs("/news/all", "1");
    guest().get("/news/all?page=2").wasBypassed("parameter page");
    clock.advance(Duration.ofSeconds(330));
    controller =
        request -> {
          throw new IllegalStateException("broken on purpose");
        };
    guest().get("/news/all").shows("1");
    clock.advance(Duration.ofSeconds(60));
    guest().get("/news/all").hasStatus(500);
  }

  @Test
  void fromAController() throws Exception {
    var product = new Product(1, 1, "Chair");
    List<Consumer<HttpServletRequest>> calls =
        Example.in("docs/pages.md", "skipPage").lines().stream()
            .map(
                line ->
                    line.java()
                        .given("product", product)
                        .taking("request", HttpServletRequest.class))
            .toList();
    assertThat(calls).hasSize(3);
    servePages(builder -> builder.set("dollhouse.pages", "/* 1h"));

    controller = calls.get(0);
    cachedAs("/tagged", "1");
    cache.invalidate(product);
    cachedAs("/tagged", "2");
    cache.invalidate("offers");
    cachedAs("/tagged", "3");

    controller = calls.get(1);
    cachedAs("/short", "4");
    clock.advance(Duration.ofSeconds(61));
    cachedAs("/short", "5");

    controller = calls.get(2);
    guest().get("/skipped").wasNotStored("the application opted out");
    guest().get("/skipped").shows("7");
  }

  private void cachedAs(String url, String text) {
    guest().get(url).shows(text).wasStored();
    guest().get(url).shows(text).wasHit();
  }

  private Browser guest() {
    return new Browser(port);
  }

  private void servePages(Consumer<FragmentCache.Builder> settings) throws Exception {
    FragmentCache.Builder builder = FragmentCache.builder().clock(clock).release("1");
    settings.accept(builder);
    cache = builder.build();
    serve("[[${n}]]", new DollhouseInitializer(cache));
  }

  private void serve(String template, ServletContainerInitializer dollhouse) throws Exception {
    var servlet =
        new HttpServlet() {
          @Override
          protected void doGet(HttpServletRequest request, HttpServletResponse response)
              throws IOException {
            controller.accept(request);
            var exchange =
                JakartaServletWebApplication.buildApplication(getServletContext())
                    .buildExchange(request, response);
            var context =
                new WebContext(exchange, Locale.ROOT, Map.of("n", requests.incrementAndGet()));
            response.setContentType("text/html;charset=UTF-8");
            templateEngine.process(template, context, response.getWriter());
          }
        };
    jetty.context().addServlet(servlet, "/");
    port = jetty.start(dollhouse, webRoot);
  }
}
