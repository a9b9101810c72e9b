package dev.dollhouse.internal.cdn;

import dev.dollhouse.spi.Cdn;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** One Varnish that runs the manual's {@code dollhouse.vcl}. */
public final class Varnish implements Cdn {
  private final URI uri;
  private final String token;

  /** Takes {@code host:port}, and an empty token for none. */
  public Varnish(String address, String token) {
    this.uri = URI.create("http://" + address + "/.dollhouse/purge");
    this.token = token;
  }

  /**
   * Tells whether its address is a loopback one, which means a different Varnish on each machine.
   */
  boolean isLocal() {
    return uri.getAuthority().matches("(localhost|127\\.[\\d.]+|\\[::1]):\\d+");
  }

  @Override
  public void purge(List<String> tags) throws IOException {
    var call =
        new PurgeCall(
            uri,
            true,
            Map.of("Dollhouse-Purge", String.join(" ", tags), "Dollhouse-Token", token),
            "");
    // Without the VCL, Varnish would pass the request to the application, which might answer with
    // 200.
    call.check(
        !call.header("Dollhouse-Purged").isEmpty(),
        "Check that its VCL includes dollhouse.vcl, and that it accepts this node's address or"
            + " dollhouse.cdn.token.");
  }

  /** The tags go in one header, for which Varnish allows 8 KB by default. */
  @Override
  public int maxTags() {
    return 800;
  }
}
