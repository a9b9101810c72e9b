package dev.dollhouse.internal.cdn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.internal.key.TextNormalizer;
import dev.dollhouse.spi.Cdn;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * One POST to a CDN's purge API, with its answer. It uses {@code HttpURLConnection}, because on
 * Java 17 the thread of an {@code HttpClient} cannot be ended on undeploy.
 */
final class PurgeCall {
  private static final int TIMEOUT_MILLIS = 10_000;
  private static final int MAX_BODY_BYTES = 64 << 10;
  private static final int TOO_MANY_REQUESTS = 429;

  private final HttpURLConnection connection;
  private final int status;
  private final String body;

  /**
   * Makes the call.
   *
   * @param direct whether to ignore the JVM's proxy settings
   */
  @SuppressWarnings("UnusedException") // The log would give the cause twice.
  PurgeCall(URI uri, boolean direct, Map<String, String> headers, String json) throws IOException {
    connection =
        (HttpURLConnection)
            (direct ? uri.toURL().openConnection(Proxy.NO_PROXY) : uri.toURL().openConnection());
    try {
      connection.setConnectTimeout(TIMEOUT_MILLIS);
      connection.setReadTimeout(TIMEOUT_MILLIS);
      // A redirect would take the token to another server.
      connection.setInstanceFollowRedirects(false);
      connection.setDoOutput(true);
      connection.setRequestProperty("Connection", "close");
      connection.setRequestProperty("Content-Type", "application/json");
      connection.setRequestProperty("Accept", "application/json");
      headers.forEach(connection::setRequestProperty);
      connection.getOutputStream().write(json.getBytes(UTF_8));
      status = connection.getResponseCode();
      InputStream in =
          status < HttpURLConnection.HTTP_BAD_REQUEST
              ? connection.getInputStream()
              : requireNonNullElse(connection.getErrorStream(), InputStream.nullInputStream());
      body = new String(in.readNBytes(MAX_BODY_BYTES), UTF_8);
    } catch (IOException e) {
      throw new IOException(e + ". Check that it is up and can be reached.");
    } finally {
      connection.disconnect();
    }
  }

  /** Returns a JSON object with one list of tags, which need no escaping. */
  static String json(String field, List<String> tags) {
    return tags.stream().collect(Collectors.joining("\",\"", "{\"" + field + "\":[\"", "\"]}"));
  }

  String body() {
    return body;
  }

  /** Returns an empty text for a header that is absent. */
  String header(String name) {
    return requireNonNullElse(connection.getHeaderField(name), "");
  }

  /**
   * Throws unless the status is 200 and the purge is confirmed.
   *
   * @param confirmed whether the rest of the answer says that the purge was made
   * @param fix what to check if the request itself was refused
   */
  void check(boolean confirmed, String fix) throws IOException {
    if (status == HttpURLConnection.HTTP_OK && confirmed) {
      return;
    }
    boolean limited = status == TOO_MANY_REQUESTS;
    String advice =
        limited
            ? "Purge less often, or raise its rate limit."
            : status >= HttpURLConnection.HTTP_INTERNAL_ERROR ? "Check that it is working." : fix;
    String message =
        "it answered with status " + status + ". " + advice + (body.isBlank() ? "" : " It says: ");
    message += TextNormalizer.tidy(body);
    Duration delay = retryAfter(limited);
    throw limited || !delay.isZero()
        ? new Cdn.RetryLater(message, delay)
        : new IOException(message);
  }

  /**
   * Returns how long the answer asks to wait, or zero. A point in time is compared with the
   * answer's own {@code Date}.
   */
  private Duration retryAfter(boolean limited) {
    long seconds = connection.getHeaderFieldLong("Retry-After", -1);
    if (seconds >= 0) {
      return Duration.ofSeconds(seconds);
    }
    long reset = limited ? connection.getHeaderFieldLong("Fastly-RateLimit-Reset", 0) : 0;
    long at = connection.getHeaderFieldDate("Retry-After", TimeUnit.SECONDS.toMillis(reset));
    long now = connection.getHeaderFieldDate("Date", System.currentTimeMillis());
    return at > now ? Duration.ofMillis(at - now) : Duration.ZERO;
  }
}
