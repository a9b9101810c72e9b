package dev.dollhouse.hibernate;

import static dev.dollhouse.hibernate.Model.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.hibernate.Model.Photo;
import dev.dollhouse.servlet.DollhouseInitializer;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;
import org.hibernate.SessionFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class WarTest {
  private final AtomicInteger renders = new AtomicInteger();

  @Test
  void aGuestPageFollowsItsEntitiesWithNoSetUp() throws Exception {
    var server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    try (SessionFactory factory = Databases.of(Photo.class).buildSessionFactory()) {
      factory.inTransaction(session -> session.persist(with(1, new Photo())));
      server.setHandler(war(factory));
      server.start();
      URI page = server.getURI().resolve("/photo");
      assertThat(get(page)).isEqualTo("new");
      factory.inTransaction(session -> session.persist(with(2, new Photo())));
      assertThat(get(page)).isEqualTo("new");
      assertThat(renders).hasValue(1);
      factory.inTransaction(session -> session.find(Photo.class, 1L).name = "edited");
      assertThat(get(page)).isEqualTo("edited");
    } finally {
      server.stop();
    }
  }

  private ServletContextHandler war(SessionFactory factory) {
    var context = new ServletContextHandler();
    context.setInitParameter("dollhouse.pages", "/photo 1h");
    context.setInitParameter("dollhouse.release", "1");
    context.addServletContainerInitializer(new DollhouseInitializer());
    context.addServlet(
        new HttpServlet() {
          @Override
          protected void doGet(HttpServletRequest request, HttpServletResponse response)
              throws IOException {
            renders.incrementAndGet();
            response.setContentType("text/html");
            String name = factory.fromSession(session -> session.find(Photo.class, 1L).name);
            response.getWriter().print(name);
          }
        },
        "/photo");
    return context;
  }

  private static String get(URI page) throws IOException {
    try (InputStream body = page.toURL().openStream()) {
      return new String(body.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
