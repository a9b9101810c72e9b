package dev.dollhouse.scenarios.pages;

import dev.dollhouse.scenarios.site.Client;
import java.io.InputStream;
import java.net.http.HttpResponse;
import java.time.Duration;

/** A visitor who sees replies as they were sent. */
public final class Browser extends Client<Browser> {
  public Browser(int port) {
    super(port, Duration.ofSeconds(10));
  }

  @Override
  protected Browser self() {
    return this;
  }

  public Reply get(String url) {
    return send("GET", url);
  }

  public Reply send(String method, String url) {
    return new Reply(exchange(method, url, HttpResponse.BodyHandlers.ofByteArray()));
  }

  /** Returns as soon as the headers have come. */
  HttpResponse<InputStream> open(String url) {
    return exchange("GET", url, HttpResponse.BodyHandlers.ofInputStream());
  }
}
