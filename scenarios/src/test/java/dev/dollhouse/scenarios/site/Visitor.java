package dev.dollhouse.scenarios.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.HttpCookie;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;

/**
 * One browser. A URL is a view's name with an optional query, or else starts with a slash and is
 * relative to the application. A controller stays in front of its view until another replaces it.
 */
public final class Visitor {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  private final Map<String, String> cookies = new ConcurrentSkipListMap<>();
  private final Map<String, String> headers = new ConcurrentHashMap<>();
  private final int port;
  private final Routes routes;
  private final OutcomeFilter outcomes;
  private String host = "127.0.0.1";

  Visitor(int port, Routes routes, OutcomeFilter outcomes) {
    this.port = port;
    this.routes = routes;
    this.outcomes = outcomes;
  }

  public Visitor header(String name, String value) {
    headers.put(name, value);
    return this;
  }

  public Visitor cookie(String name, String value) {
    cookies.put(name, value);
    return this;
  }

  /** Calls the same server by its other host name. */
  public Visitor viaLocalhost() {
    host = "localhost";
    return this;
  }

  /** Puts an attribute in this browser's session, starting one if need be. */
  public Visitor session(String name, String value) {
    get(SessionServlet.PATH + "?" + name + "=" + URLEncoder.encode(value, UTF_8)).succeeded();
    return this;
  }

  public String sessionId() {
    return cookies.get("JSESSIONID");
  }

  public Page get(String url) {
    return send("GET", url);
  }

  public Page get(String url, Map<String, ?> model) {
    return get(url, request -> model);
  }

  public Page get(String url, Controller controller) {
    routes.put(url, controller);
    return get(url);
  }

  public Page send(String method, String url) {
    String path = Container.CONTEXT_PATH + (url.startsWith("/") ? url : Routes.PREFIX + url);
    var request =
        HttpRequest.newBuilder(URI.create("http://" + host + ":" + port + path))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .timeout(Duration.ofSeconds(30));
    headers.forEach(request::header);
    if (!cookies.isEmpty()) {
      request.header(
          "Cookie",
          cookies.entrySet().stream()
              .map(cookie -> cookie.getKey() + "=" + cookie.getValue())
              .collect(Collectors.joining("; ")));
    }
    HttpResponse<String> response =
        CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString(UTF_8)).join();
    for (String header : response.headers().allValues("Set-Cookie")) {
      HttpCookie.parse(header).forEach(cookie -> cookie(cookie.getName(), cookie.getValue()));
    }
    String number =
        response
            .headers()
            .firstValue(OutcomeFilter.HEADER)
            .orElseThrow(() -> new AssertionError("The container answered: " + response.body()));
    return new Page(response, outcomes.await(number));
  }
}
