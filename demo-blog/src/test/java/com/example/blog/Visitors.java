package com.example.blog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** The browsers of everyone who visits one running blog. Each signs in on its first visit. */
public final class Visitors {
  private static final Pattern TOKEN =
      Pattern.compile("(?<=name=\"_csrf\")([^>]* value=\")([^\"]+)");

  private final int port;
  private final Map<String, Browser> browsers = new HashMap<>();

  public Visitors(int port) {
    this.port = port;
  }

  /** Returns the status, and then the page without its CSRF tokens, or where a redirect leads. */
  public String take(Step step) throws IOException {
    Browser browser = browsers.get(step.user());
    if (browser == null) {
      browser = new Browser();
      browsers.put(step.user(), browser);
      if (!step.user().equals(Step.GUEST)) {
        browser.send("/login", Map.of());
        browser.send("/login", Map.of("username", step.user(), "password", "secret"));
        // The token changes on signing in.
        browser.send("/", Map.of());
      }
    }
    return browser.send(step.path(), step.form());
  }

  private final class Browser {
    private String cookie = "";
    private String token = "";

    String send(String path, Map<String, String> form) throws IOException {
      String site = "http://127.0.0.1:" + port;
      var http =
          (HttpURLConnection)
              URI.create(site + path).toURL().openConnection(java.net.Proxy.NO_PROXY);
      http.setInstanceFollowRedirects(false);
      http.setRequestProperty("Accept", "text/html,application/xhtml+xml,*/*;q=0.8");
      http.setRequestProperty("Accept-Language", "en-US,en;q=0.5");
      http.setRequestProperty("Cookie", cookie);
      if (!form.isEmpty()) {
        var fields = new StringBuilder("_csrf=" + token);
        form.forEach(
            (name, value) ->
                fields
                    .append('&')
                    .append(name)
                    .append('=')
                    .append(URLEncoder.encode(value, UTF_8)));
        http.setDoOutput(true);
        http.getOutputStream().write(fields.toString().getBytes(UTF_8));
      }
      int status = http.getResponseCode();
      String page;
      try (InputStream body = status < 400 ? http.getInputStream() : http.getErrorStream()) {
        page = body == null ? "" : new String(body.readAllBytes(), UTF_8);
      }
      String newCookie = http.getHeaderField("Set-Cookie");
      if (newCookie != null) {
        cookie = newCookie.replaceFirst(";.*", "");
      }
      return status
          + " "
          + switch (status) {
            case 200 -> withoutTokens(page);
            case 302 -> http.getHeaderField("Location").replace(site, "");
            // Boot's error page shows the time.
            default -> page.replaceFirst("<div id='created'>.*?</div>", "");
          };
    }

    private String withoutTokens(String page) {
      return TOKEN
          .matcher(page)
          .replaceAll(
              found -> {
                token = found.group(2);
                return "$1";
              });
    }
  }
}
