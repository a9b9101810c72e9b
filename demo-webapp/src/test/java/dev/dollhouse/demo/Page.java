package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** A response, with its HTML and the figures in its Server-Timing header. */
record Page(HttpResponse<String> response) {
  int status() {
    return response.statusCode();
  }

  URI url() {
    return response.uri();
  }

  String body() {
    return response.body();
  }

  Document html() {
    return Jsoup.parse(body(), url().toString());
  }

  String text(String selector) {
    return html().expectFirst(selector).text();
  }

  String link(String selector) {
    return html().expectFirst(selector).attr("href");
  }

  String token() {
    return html().expectFirst("[name=_csrf]").val();
  }

  String header(String name) {
    return String.join(", ", response.headers().allValues(name));
  }

  /** Whether the whole page came from the cache, on which both headers have to agree. */
  boolean isHit() {
    boolean hit = header("Cache-Status").equals("Dollhouse; hit");
    assertThat(timing("page;desc=(\\w+)")).isEqualTo(hit ? "hit" : "rendered");
    return hit;
  }

  int hits() {
    return Integer.parseInt(timing("hits;desc=(\\d+)"));
  }

  int misses() {
    return Integer.parseInt(timing("misses;desc=(\\d+)"));
  }

  int sql() {
    return Integer.parseInt(timing("sql;desc=(\\d+)"));
  }

  /** Whether the SQL came from dev mode, which rendered a hit again to check it. */
  boolean wasChecked() {
    return Boolean.parseBoolean(timing("checked;desc=(\\w+)"));
  }

  double millis() {
    return Double.parseDouble(timing("render;dur=([\\d.]+)"));
  }

  /** The {@code data-block} of each element that {@code timing.js} outlines, in page order. */
  List<String> outlined() {
    List<String> misses = List.of(timing("rendered;desc=\"([^\"]*)\"").split(",", -1));
    return html().select("[data-block]").eachAttr("data-block").stream()
        .filter(block -> misses.stream().anyMatch(miss -> (miss + " ").startsWith(block + " ")))
        .toList();
  }

  private String timing(String pattern) {
    String header = response.headers().firstValue("Server-Timing").orElse("");
    Matcher metric = Pattern.compile(pattern).matcher(header);
    assertThat(metric.find()).as("%s in Server-Timing: %s", pattern, header).isTrue();
    return metric.group(1);
  }
}
