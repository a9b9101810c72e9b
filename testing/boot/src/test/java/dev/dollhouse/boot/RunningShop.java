package dev.dollhouse.boot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.example.shop.ShopApplication;
import dev.dollhouse.scenarios.pages.Browser;
import dev.dollhouse.scenarios.pages.Reply;
import dev.dollhouse.scenarios.site.Container;
import java.util.Base64;
import java.util.Locale;
import java.util.function.Consumer;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.util.ClassUtils;

/** The shop on a free port, with a database of its own and the templates under {@code cases}. */
final class RunningShop implements AutoCloseable {
  private final ConfigurableApplicationContext spring;

  RunningShop(String... arguments) {
    this(beans -> {}, arguments);
  }

  RunningShop(Consumer<GenericApplicationContext> beans, String... arguments) {
    this("Tomcat", beans, arguments);
  }

  /** Takes the name of the embedded server, {@code Tomcat} or {@code Jetty}. */
  RunningShop(String server, Consumer<GenericApplicationContext> beans, String... arguments) {
    ApplicationContextInitializer<GenericApplicationContext> initializer =
        beans.andThen(all -> all.registerBean(factoryOf(server)))::accept;
    spring =
        new SpringApplicationBuilder(ShopApplication.class, Cases.class, Renders.class)
            .properties(
                "server.port=0",
                "dollhouse.ignore=@renders",
                "server.shutdown=immediate",
                "server.servlet.context-path=" + Container.CONTEXT_PATH,
                "spring.main.banner-mode=off")
            .initializers(initializer)
            .run(arguments);
  }

  /** Both servers are on the class path, and Boot 4 has their factories in other packages. */
  private static Class<?> factoryOf(String server) {
    String name = server.toLowerCase(Locale.ROOT);
    String where =
        Integer.getInteger("boot.line") == 3 ? "web.embedded." + name : name + ".servlet";
    return ClassUtils.resolveClassName(
        "org.springframework.boot." + where + '.' + server + "ServletWebServerFactory", null);
  }

  <T> T bean(Class<T> type) {
    return spring.getBean(type);
  }

  int port() {
    return spring.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
  }

  Browser guest() {
    return new Browser(port());
  }

  /** Returns a browser that signs in by Basic on each request. */
  Browser basic(String name) {
    return guest()
        .header(
            "Authorization",
            "Basic " + Base64.getEncoder().encodeToString((name + ":secret").getBytes(UTF_8)));
  }

  /** Returns the reply to the sign-in form. */
  static Reply signIn(Browser browser, String parameters) {
    return submit(browser, "/login", "/login?password=secret&" + parameters).hasStatus(302);
  }

  /** Posts to a URL that has a query, with the token of the form on a page. */
  static Reply submit(Browser browser, String page, String url) {
    return browser.send("POST", url + "&_csrf=" + tokenOf(browser.get(page)));
  }

  static String tokenOf(Reply page) {
    return page.find("name=\"_csrf\"[^>]* value=\"(.+?)\"");
  }

  @Override
  public void close() {
    spring.close();
  }
}
