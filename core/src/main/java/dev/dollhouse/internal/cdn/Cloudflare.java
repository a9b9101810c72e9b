package dev.dollhouse.internal.cdn;

import com.google.common.base.Ticker;
import dev.dollhouse.spi.Cdn;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** One Cloudflare zone, purged by cache tag. */
public final class Cloudflare implements Cdn {
  public static final String API = "https://api.cloudflare.com";

  private static final Pattern SUCCESS = Pattern.compile("\"success\"\\s*:\\s*true");

  private final URI uri;
  private final String token;

  /**
   * Stays under the limit of the paid plans, and under the 1,200 calls in five minutes past which
   * Cloudflare blocks the user's whole API. The free plan allows less, and says so with status 429.
   */
  private final Quota calls;

  public Cloudflare(String api, String zone, String token, Ticker ticker) {
    this.uri = URI.create(api + "/client/v4/zones/" + zone + "/purge_cache");
    this.token = token;
    this.calls = new Quota(25, 120, ticker);
  }

  @Override
  public void purge(List<String> tags) throws IOException {
    calls.take(1);
    var call =
        new PurgeCall(
            uri, false, Map.of("Authorization", "Bearer " + token), PurgeCall.json("tags", tags));
    call.check(
        SUCCESS.matcher(call.body()).find(),
        "Check the zone's ID, and that dollhouse.cdn.token has the permission Cache Purge.");
  }

  @Override
  public int maxTags() {
    return 100;
  }

  @Override
  public String tagHeader() {
    return "Cache-Tag";
  }

  @Override
  public String tagSeparator() {
    return ",";
  }

  @Override
  public String controlHeader() {
    return "Cloudflare-CDN-Cache-Control";
  }
}
