package dev.dollhouse.scenarios.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** A response as it was sent, and assertions on it. */
public record Reply(HttpResponse<byte[]> response) {
  static final String STORED = "fwd=miss; stored; detail=\"not in the cache\"";

  public int status() {
    return response.statusCode();
  }

  public List<String> headers(String name) {
    return response.headers().allValues(name);
  }

  /** Asserts that the header was sent exactly once, and returns it. */
  public String header(String name) {
    assertThat(headers(name)).as("%s in %s", name, this).hasSize(1);
    return headers(name).get(0);
  }

  /** Returns the headers that a hit and its miss have in common. */
  public Map<String, List<String>> lastingHeaders() {
    var headers = new TreeMap<String, List<String>>(String.CASE_INSENSITIVE_ORDER);
    headers.putAll(response.headers().map());
    List.of("Date", "Age", "Cache-Status").forEach(headers::remove);
    return headers;
  }

  /** Returns the body, unpacked if need be. */
  byte[] bytes() {
    if (!headers("Content-Encoding").contains("gzip") || response.body().length == 0) {
      return response.body();
    }
    try (var in = new GZIPInputStream(new ByteArrayInputStream(response.body()))) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String text() {
    return new String(bytes(), UTF_8).strip();
  }

  /** Returns the first group of the first match in the body. */
  public String find(String regex) {
    Matcher matcher = Pattern.compile(regex).matcher(text());
    assertThat(matcher.find()).as("%s in %s", regex, this).isTrue();
    return matcher.group(1);
  }

  public Reply hasStatus(int status) {
    assertThat(status()).as("status of %s", this).isEqualTo(status);
    return this;
  }

  public Reply shows(String text) {
    assertThat(text()).as("body of %s", this).isEqualTo(text);
    return this;
  }

  public Reply wasHit() {
    return says("hit");
  }

  public Reply wasStored() {
    return says(STORED);
  }

  public Reply wasNotStored(String detail) {
    return says("fwd=miss; detail=\"" + detail + "\"");
  }

  public Reply wasBypassed(String detail) {
    return says("fwd=bypass; detail=\"" + detail + "\"");
  }

  /** Asserts that a CDN may keep it. */
  public Reply wasShared() {
    assertThat(header("Cache-Status")).as("%s", this).endsWith("; cdn=\"shared\"");
    assertThat(header("Surrogate-Control")).matches("max-age=[1-9]\\d*");
    assertThat(header("Surrogate-Key")).isNotBlank();
    assertThat(header("Cache-Control")).doesNotContain("private", "no-store");
    return this;
  }

  /** Asserts that no CDN may keep it, and that {@code Cache-Status} gives a cause. */
  public Reply wasPrivate(String cause) {
    assertThat(header("Cache-Status")).as("%s", this).contains(cause);
    assertThat(header("Surrogate-Control")).isEqualTo("no-store");
    assertThat(header("Cache-Control")).startsWith("private").doesNotContain("public", "s-maxage");
    return this;
  }

  public Reply says(String status) {
    assertThat(header("Cache-Status")).as("%s", this).isEqualTo("Dollhouse; " + status);
    return this;
  }

  @Override
  public String toString() {
    String body = new String(response.body(), 0, Math.min(600, response.body().length), UTF_8);
    return response + " " + response.headers().map() + " " + body;
  }
}
