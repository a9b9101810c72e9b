package dev.dollhouse.scenarios.pages;

import dev.dollhouse.scenarios.site.Container;
import java.io.InputStream;
import java.net.HttpCookie;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One visitor, who keeps cookies and follows no redirects. */
public final class Browser {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  private final Map<String, String> cookies = new TreeMap<>();
  private final Map<String, String> headers = new TreeMap<>();
  private final int port;

  public Browser(int port) {
    this.port = port;
  }

  public Browser header(String name, String value) {
    headers.put(name, value);
    return this;
  }

  public Browser cookie(String name, String value) {
    cookies.put(name, value);
    return this;
  }

  public String sessionId() {
    return cookies.get("JSESSIONID");
  }

  public Reply get(String url) {
    return send("GET", url);
  }

  public Reply send(String method, String url) {
    HttpResponse<byte[]> response =
        CLIENT.sendAsync(request(method, url), HttpResponse.BodyHandlers.ofByteArray()).join();
    for (String header : response.headers().allValues("Set-Cookie")) {
      HttpCookie.parse(header).forEach(cookie -> cookie(cookie.getName(), cookie.getValue()));
    }
    return new Reply(response);
  }

  /** Returns as soon as the headers have come. */
  HttpResponse<InputStream> open(String url) {
    return CLIENT.sendAsync(request("GET", url), HttpResponse.BodyHandlers.ofInputStream()).join();
  }

  private HttpRequest request(String method, String url) {
    var request =
        HttpRequest.newBuilder(
                URI.create("http://127.0.0.1:" + port + Container.CONTEXT_PATH + url))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .timeout(Duration.ofSeconds(10));
    headers.forEach(request::header);
    if (!cookies.isEmpty()) {
      request.header(
          "Cookie",
          cookies.entrySet().stream()
              .map(cookie -> cookie.getKey() + "=" + cookie.getValue())
              .collect(Collectors.joining("; ")));
    }
    return request.build();
  }
}
