package dev.dollhouse.quickstart;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.eclipse.jetty.ee11.webapp.WebAppContext;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuickStartIT {
  @Test
  void theReadmesSnippetsMakeAWarThatCachesInBothViews(@TempDir Path folder) throws Exception {
    assertThat(getClass().getResource("/dev/dollhouse/FragmentCache.class"))
        .as("Dollhouse on the server's own class path")
        .isNull();
    Map<String, String> snippets =
        Map.of(
            "dependencies",
            Readme.DIALECT + Readme.TAGS,
            "addDialect",
            Readme.addDialect(),
            "html",
            Readme.HTML,
            "jsp",
            Readme.JSP);

    Server server =
        jetty(
            new SeparateProject(folder, snippets, "readme-product", "war-project")
                .build()
                .resolve("shop.war"));
    try {
      server.start();
      Views.checkCaching(server.getURI().resolve("/thymeleaf"));
      Views.checkHole(server.getURI().resolve("/thymeleaf"));
      Views.checkCaching(server.getURI().resolve("/jsp"));
    } finally {
      server.stop();
    }
  }

  private static Server jetty(Path war) {
    Server server = new Server();
    ServerConnector connector = new ServerConnector(server);
    connector.setHost("127.0.0.1");
    server.addConnector(connector);
    WebAppContext shop = new WebAppContext(war.toString(), "/");
    shop.setThrowUnavailableOnStartupException(true);
    server.setHandler(shop);
    return server;
  }
}
