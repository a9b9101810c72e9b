package dev.dollhouse.testservers;

import com.sun.net.httpserver.HttpExchange;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Fastly's batch purge by surrogate key, and its limits. */
public final class FastlyStandIn extends CdnStandIn {
  public static final String SERVICE = "SU1Z0isxPaozGVKXdv0eY";

  private static final int KEYS_PER_CALL = 256;
  private static final int KEYS_PER_HOUR = 100_000;
  private static final int MAX_HEADER_BYTES = 16_384;

  private final LongSupplier nanos;
  private long hour;
  private int keysThisHour;

  /** Takes the clock for its rate limit. */
  public FastlyStandIn(LongSupplier nanos) {
    this.nanos = nanos;
  }

  @Override
  Answer answer(HttpExchange call, String body) {
    List<String> keys = listIn(call, body, "surrogate_keys");
    long now = TimeUnit.NANOSECONDS.toHours(nanos.getAsLong());
    keysThisHour = now == hour ? keysThisHour : 0;
    hour = now;
    if (!TOKEN.equals(call.getRequestHeaders().getFirst("Fastly-Key"))) {
      return error(401, "Provided credentials are missing or invalid");
    } else if (!call.getRequestMethod().equals("POST")
        || !call.getRequestURI().getPath().equals("/service/" + SERVICE + "/purge")) {
      return error(404, "Record not found");
    } else if (keys.isEmpty() || keys.size() > KEYS_PER_CALL) {
      return error(400, "Bad request");
    } else if (keysThisHour + keys.size() > KEYS_PER_HOUR) {
      return error(429, "Too many requests");
    }
    keysThisHour += keys.size();
    purge(keys);
    return new Answer(
        200,
        keys.stream().map(key -> '"' + key + "\":\"1\"").collect(Collectors.joining(",", "{", "}")),
        Map.of());
  }

  private static Answer error(int status, String message) {
    return new Answer(status, "{\"msg\":\"" + message + "\"}", Map.of());
  }

  /**
   * It obeys {@code private}, whatever {@code Surrogate-Control} says, and drops keys past its
   * limit.
   */
  @Override
  @Nullable List<String> tagsOf(HttpHeaders reply) {
    String keys = reply.firstValue("Surrogate-Key").orElse("");
    return hasLifetime(reply, "Surrogate-Control")
            && !reply.firstValue("Cache-Control").orElse("").matches(".*(private|no-store).*")
        ? List.of(keys.substring(0, Math.min(keys.length(), MAX_HEADER_BYTES)).split(" +"))
        : null;
  }
}
