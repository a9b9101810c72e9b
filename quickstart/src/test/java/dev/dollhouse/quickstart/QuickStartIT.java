package dev.dollhouse.quickstart;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.eclipse.jetty.ee11.webapp.WebAppContext;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuickStartIT {
  /** One body serves every block: it names the product in a loop, and greets outside one. */
  private static final String HTML_BODY = "<b>[[${p == null} ? 'Welcome' : ${p.name}]]</b>";

  private static final String JSP_BODY = "<b>${empty p ? 'Welcome' : p.name}</b>";
  private static final Pattern BODY = Pattern.compile("<b>(.*?)</b>");

  private final HttpClient client = HttpClient.newHttpClient();

  @Test
  void theReadmesSnippetsMakeAWarThatCachesInBothViews(@TempDir Path folder) throws Exception {
    assertThat(getClass().getResource("/dev/dollhouse/FragmentCache.class"))
        .as("Dollhouse on the server's own class path")
        .isNull();
    Readme readme = new Readme(Files.readString(SeparateProject.path("readme")));
    Map<String, String> snippets =
        Map.of(
            "dependencies",
                readme.dependency("dollhouse-thymeleaf") + readme.dependency("dollhouse-jsp"),
            "addDialect", readme.addDialect(),
            "html", readme.template("html", HTML_BODY),
            "jsp", readme.template("jsp", JSP_BODY));

    Server server = jetty(new SeparateProject(folder, snippets).build());
    try {
      server.start();
      checkCaching(server.getURI().resolve("/thymeleaf"));
      checkHole(server.getURI().resolve("/thymeleaf"));
      checkCaching(server.getURI().resolve("/jsp"));
    } finally {
      server.stop();
    }
  }

  /** Only a hit can show the old name of a product that was renamed without a new version. */
  private void checkCaching(URI view) throws Exception {
    String first = get(view, "wood=Oak&version=1&cart=0");
    assertThat(bodies(first)).as("%s", view).containsExactly("Welcome", "Oak chair", "Oak table");
    assertThat(first).doesNotContain("cache:", "th:each");

    assertThat(get(view, "wood=Elm&version=1&cart=0")).as("a hit in %s", view).isEqualTo(first);
    assertThat(get(view, "wood=Elm&version=2&cart=0"))
        .as("a new version in %s", view)
        .isEqualTo(first.replace("Oak", "Elm"));
  }

  private void checkHole(URI view) throws Exception {
    assertThat(get(view, "wood=Ash&version=3&cart=1")).contains("Ash chair", "1 in your cart");
    assertThat(get(view, "wood=Yew&version=3&cart=2")).contains("Ash chair", "2 in your cart");
  }

  private String get(URI view, String query) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(view + "?" + query))
            .timeout(Duration.ofMinutes(1))
            .build();
    HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as("%s", response.body()).isEqualTo(200);
    return response.body();
  }

  private static List<String> bodies(String page) {
    return BODY.matcher(page).results().map(match -> match.group(1)).toList();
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
