package dev.dollhouse.scenarios.site;

import java.net.HttpCookie;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;

/** One visitor's requests to a site on loopback. It keeps cookies, and follows no redirects. */
public abstract class Client<T extends Client<T>> {
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  private final Map<String, String> cookies = new ConcurrentSkipListMap<>();
  private final Map<String, String> headers = new ConcurrentSkipListMap<>();
  private final int port;
  private final Duration timeout;
  private String host = "127.0.0.1";

  protected Client(int port, Duration timeout) {
    this.port = port;
    this.timeout = timeout;
  }

  public final T header(String name, String value) {
    headers.put(name, value);
    return self();
  }

  public final T cookie(String name, String value) {
    cookies.put(name, value);
    return self();
  }

  /**
   * Sends later requests to {@code localhost} instead of {@code 127.0.0.1}: the same server under
   * another host name.
   */
  public final T viaLocalhost() {
    host = "localhost";
    return self();
  }

  public final String sessionId() {
    return cookies.get("JSESSIONID");
  }

  protected abstract T self();

  /** Sends a request, and keeps the response's cookies. The URL is relative to the application. */
  protected final <B> HttpResponse<B> exchange(
      String method, String url, HttpResponse.BodyHandler<B> body) {
    var request =
        HttpRequest.newBuilder(
                URI.create("http://" + host + ":" + port + Container.CONTEXT_PATH + url))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .timeout(timeout);
    headers.forEach(request::header);
    if (!cookies.isEmpty()) {
      request.header(
          "Cookie",
          cookies.entrySet().stream()
              .map(cookie -> cookie.getKey() + "=" + cookie.getValue())
              .collect(Collectors.joining("; ")));
    }
    HttpResponse<B> response = HTTP.sendAsync(request.build(), body).join();
    for (String header : response.headers().allValues("Set-Cookie")) {
      HttpCookie.parse(header).forEach(cookie -> cookies.put(cookie.getName(), cookie.getValue()));
    }
    return response;
  }
}
