package dev.dollhouse.scenarios.pages;

import static jakarta.servlet.annotation.ServletSecurity.EmptyRoleSemantic.DENY;

import dev.dollhouse.scenarios.site.Container;
import dev.dollhouse.scenarios.site.Jetty;
import dev.dollhouse.scenarios.site.Tomcat;
import dev.dollhouse.servlet.DollhouseInitializer;
import jakarta.servlet.HttpConstraintElement;
import jakarta.servlet.HttpMethodConstraintElement;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.ServletSecurityElement;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.jetty.ee11.servlet.security.ConstraintSecurityHandler;
import org.junit.jupiter.api.Test;

/**
 * A container's security constraint holds for a stored page. This one denies HEAD, which would
 * otherwise read the page that a GET stored.
 */
class ContainerChecksTest {
  private static final ServletSecurityElement NO_HEAD =
      new ServletSecurityElement(
          List.of(new HttpMethodConstraintElement("HEAD", new HttpConstraintElement(DENY))));

  @Test
  void onTomcat() throws Exception {
    refusesHead(new Tomcat(), servlet -> servlet.setServletSecurity(NO_HEAD));
  }

  /** Outside a WAR, Jetty takes constraints only through its own API. */
  @Test
  void onJetty() throws Exception {
    var security = new ConstraintSecurityHandler();
    security.setConstraintMappings(
        ConstraintSecurityHandler.createConstraintsWithMappingsForPath(
            "pages", "/guarded", NO_HEAD));
    var jetty = new Jetty();
    jetty.context().setSecurityHandler(security);

    refusesHead(jetty, servlet -> {});
  }

  private static void refusesHead(Container container, Consumer<ServletRegistration.Dynamic> guard)
      throws Exception {
    try (var application =
        new Application(
            container,
            builder -> builder.set("dollhouse.pages", "/* 1h"),
            (context, cache) -> {
              new DollhouseInitializer(cache).onStartup(Set.of(), context);
              context.addServlet("open", Application.servlet(Handler.hello())).addMapping("/open");
              var guarded = context.addServlet("guarded", Application.servlet(Handler.hello()));
              guarded.addMapping("/guarded");
              guard.accept(guarded);
            })) {
      Browser guest = application.guest();
      guest.get("/open").wasStored();
      guest.send("HEAD", "/open").hasStatus(200).wasHit();

      guest.get("/guarded").wasStored();
      guest.send("HEAD", "/guarded").hasStatus(403);
      guest.get("/guarded").wasHit();
    }
  }
}
