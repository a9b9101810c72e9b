package dev.dollhouse.internal.settings;

import com.google.common.base.Ascii;
import com.google.common.base.Ticker;
import dev.dollhouse.internal.cdn.Cloudflare;
import dev.dollhouse.internal.cdn.Fastly;
import dev.dollhouse.internal.cdn.Varnish;
import dev.dollhouse.spi.Cdn;
import java.net.URL;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One item of {@code dollhouse.cdn}.
 *
 * @param target a host and port, a service's ID or a zone's ID
 */
record CdnUrl(String scheme, String target) {
  private static final Pattern URL = Pattern.compile("(?s)(\\w+)://(.*?)/?");
  private static final Pattern ADDRESS =
      Pattern.compile("(?:[\\w.-]{1,253}|\\[[\\p{XDigit}:.]{2,45}]):(\\d{1,5})");
  private static final int MAX_PORT = 65_535;

  static CdnUrl parse(String text) {
    Matcher url = URL.matcher(text);
    String scheme = url.matches() ? Ascii.toLowerCase(url.group(1)) : "";
    String target = scheme.isEmpty() ? "" : url.group(2);
    switch (scheme) {
      case "varnish" -> {
        Matcher address = ADDRESS.matcher(target);
        Setting.CDN.check(
            address.matches() && Integer.parseInt(address.group(1)) <= MAX_PORT,
            "has a Varnish without a host and port. Write it as in varnish://10.0.0.5:6081.");
      }
      case "fastly" ->
          Setting.CDN.check(
              target.matches("\\p{Alnum}{1,64}"),
              "has no ID of a Fastly service. Give that, not its name, and put the token in"
                  + " dollhouse.cdn.token.");
      case "cloudflare" ->
          Setting.CDN.check(
              target.matches("\\p{XDigit}{32}"),
              "has no ID of a Cloudflare zone. Give its 32 hex digits, not its domain, and put the"
                  + " token in dollhouse.cdn.token.");
      default ->
          throw Setting.CDN.bad(
              "has an item that is no CDN. Write each as varnish://host:port, fastly://SERVICE or"
                  + " cloudflare://ZONE, with commas between them, or give none.");
    }
    // Only Fastly's IDs are case-sensitive.
    return new CdnUrl(scheme, scheme.equals("fastly") ? target : Ascii.toLowerCase(target));
  }

  String name() {
    return scheme + "://" + target;
  }

  Cdn open(String token) {
    if (scheme.equals("varnish")) {
      return new Varnish(target, token);
    }
    Setting.CDN.check(
        !token.isEmpty(), "names a service that needs an API token. Set dollhouse.cdn.token.");
    return scheme.equals("fastly")
        ? new Fastly(Fastly.API, target, token, Ticker.systemTicker())
        : new Cloudflare(Cloudflare.API, target, token, Ticker.systemTicker());
  }
}
