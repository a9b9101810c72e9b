package dev.dollhouse.internal.cdn;

import com.google.common.base.Ticker;
import dev.dollhouse.spi.Cdn;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** One Fastly service, purged by surrogate key. */
public final class Fastly implements Cdn {
  public static final String API = "https://api.fastly.com";

  private final URI uri;
  private final String token;

  /** Stays under Fastly's limit of 100,000 keys an hour, even with the burst. */
  private final Quota keys;

  public Fastly(String api, String service, String token, Ticker ticker) {
    this.uri = URI.create(api + "/service/" + service + "/purge");
    this.token = token;
    this.keys = new Quota(10_000, 1500, ticker);
  }

  @Override
  public void purge(List<String> tags) throws IOException {
    keys.take(tags.size());
    new PurgeCall(uri, false, Map.of("Fastly-Key", token), PurgeCall.json("surrogate_keys", tags))
        .check(
            true,
            "Check the service's ID, and that dollhouse.cdn.token has the scope purge_select.");
  }

  @Override
  public int maxTags() {
    return 256;
  }
}
