package dev.dollhouse.quickstart;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.regex.Pattern;

/** Someone who follows the tutorial with a browser window of their own, and watches the log. */
final class Visitor {
  private static final Pattern TIME = Pattern.compile("Rendered at ([\\d:.]{12})");
  private static final Pattern QUERY =
      Pattern.compile("Executing prepared SQL statement \\[select");

  /** A reply, and how many queries the shop logged while it made it. */
  record Page(String html, String cacheStatus, long queries) {
    String renderedAt() {
      return TIME.matcher(html).results().findFirst().orElseThrow().group(1);
    }
  }

  private final HttpClient client =
      HttpClient.newBuilder()
          .cookieHandler(new CookieManager())
          .followRedirects(HttpClient.Redirect.NORMAL)
          .build();
  private final ShopProcess shop;
  private final URI home;

  Visitor(ShopProcess shop) throws IOException {
    this.shop = shop;
    home = shop.uri("/");
  }

  Page open(String path) throws Exception {
    return send(HttpRequest.newBuilder(home.resolve(path)));
  }

  /** Submits a form, and returns the page that it leads to. */
  Page submit(String path) throws Exception {
    return send(
        HttpRequest.newBuilder(home.resolve(path)).POST(HttpRequest.BodyPublishers.noBody()));
  }

  private Page send(HttpRequest.Builder request) throws Exception {
    long before = queries();
    HttpResponse<String> response =
        client.send(
            request.timeout(Duration.ofMinutes(1)).build(), HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as("%s", shop.log()).isEqualTo(200);
    String status = response.headers().firstValue("Cache-Status").orElse("");
    return new Page(response.body(), "Cache-Status: " + status, queries() - before);
  }

  private long queries() throws IOException {
    return QUERY.matcher(shop.log()).results().count();
  }
}
