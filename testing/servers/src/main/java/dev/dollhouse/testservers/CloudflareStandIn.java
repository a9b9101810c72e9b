package dev.dollhouse.testservers;

import com.sun.net.httpserver.HttpExchange;
import java.net.http.HttpHeaders;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Cloudflare's purge by cache tag, and its limits. */
public final class CloudflareStandIn extends CdnStandIn {
  public static final String ZONE = "023e105f4ecef8ad9ca31a8372d0c353";

  /** The calls a minute that each plan allows. */
  public static final int FREE = 5;

  public static final int PRO = 300;

  private static final int BUCKET = 25;
  private static final int TAGS_PER_CALL = 100;
  private static final int CALLS_IN_FIVE_MINUTES = 1200;
  private static final int MAX_HEADER_BYTES = 16_384;

  private final int perMinute;
  private final LongSupplier nanos;
  private final Deque<Long> calls = new ArrayDeque<>();
  private double tokens = BUCKET;

  /** Takes a plan, and the clock for its rate limits. */
  public CloudflareStandIn(int perMinute, LongSupplier nanos) {
    this.perMinute = perMinute;
    this.nanos = nanos;
  }

  @Override
  Answer answer(HttpExchange call, String body) {
    List<String> tags = listIn(call, body, "tags");
    long now = nanos.getAsLong();
    double minutes = calls.isEmpty() ? 0 : (double) (now - calls.getLast()) / 60e9;
    tokens = Math.min(BUCKET, tokens + minutes * perMinute);
    calls.removeIf(at -> now - at >= TimeUnit.MINUTES.toNanos(5));
    calls.add(now);
    if (calls.size() > CALLS_IN_FIVE_MINUTES) {
      return error(429, "The whole API is blocked", Map.of("Retry-After", "300"));
    } else if (!("Bearer " + TOKEN).equals(call.getRequestHeaders().getFirst("Authorization"))) {
      return error(403, "Authentication error", Map.of());
    } else if (!call.getRequestMethod().equals("POST")
        || !call.getRequestURI().getPath().equals("/client/v4/zones/" + ZONE + "/purge_cache")) {
      return error(404, "Could not route", Map.of());
    } else if (tags.isEmpty() || tags.size() > TAGS_PER_CALL) {
      return error(400, "Bad request", Map.of());
    } else if (tokens < 1) {
      long seconds = (long) Math.ceil((1 - tokens) * 60 / perMinute);
      return error(429, "Rate limit reached", Map.of("Retry-After", Long.toString(seconds)));
    }
    tokens--;
    purge(tags.stream().map(tag -> tag.toLowerCase(Locale.ROOT)).toList());
    return new Answer(
        200,
        "{\"errors\": [], \"messages\": [], \"success\": true, \"result\": {\"id\": \""
            + ZONE
            + "\"}}",
        Map.of());
  }

  /** Returns an answer in the form that each of its errors has. */
  public static Answer error(int status, String message, Map<String, String> headers) {
    return new Answer(
        status,
        "{\"success\": false, \"errors\": [{\"code\": 1000, \"message\": \"" + message + "\"}]}",
        headers);
  }

  /** Its own header wins over {@code Cache-Control}. Tags have no case, and no spaces. */
  @Override
  @Nullable List<String> tagsOf(HttpHeaders reply) {
    String tags = String.join(",", reply.allValues("Cache-Tag")).toLowerCase(Locale.ROOT);
    if (!hasLifetime(reply, "Cloudflare-CDN-Cache-Control")) {
      return null;
    }
    return tags.length() > MAX_HEADER_BYTES ? List.of() : List.of(tags.split(" *, *"));
  }
}
