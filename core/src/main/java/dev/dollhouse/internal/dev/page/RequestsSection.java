package dev.dollhouse.internal.dev.page;

import dev.dollhouse.report.RequestReport;
import dev.dollhouse.report.RequestReport.Node;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The recent requests, each as a tree of its blocks. */
final class RequestsSection {
  private RequestsSection() {}

  static void write(Html html, List<RequestReport> requests, Instant now) {
    html.section("requests", "Recent requests", "The latest first, with the reason for each miss.");
    if (requests.isEmpty()) {
      html.empty(
          "No requests yet",
          "Only requests that run SQL or meet a block or a page rule are listed.");
    } else {
      html.add("<div class='card' role='region' aria-label='Recent requests' tabindex='0'>");
      for (int i = 0; i < requests.size(); i++) {
        html.add("<details {}>", i == 0 ? "open" : "");
        request(html, requests.get(i), now);
        html.add("</details>");
      }
      html.add("</div>");
    }
    html.add("</section>");
  }

  private static void request(Html html, RequestReport request, Instant now) {
    long hits = all(request.blocks()).filter(Node::hit).count();
    long misses = all(request.blocks()).count() - hits;
    long seconds = Math.max(1, Duration.between(request.time(), now).toSeconds());
    html.add(
        "<summary><code>{}</code>",
        request.url().isEmpty() ? "(outside a web request)" : request.url());
    if (request.statements() > 0) {
      html.add(
          "<small>{}{}</small>",
          Amounts.count(request.statements(), "SQL statement"),
          request.sqlMillis() > 0 ? " in " + Amounts.time(request.sqlMillis()) : "");
    }
    if (hits > 0) {
      html.add("<span class='badge hit'>{}</span>", Amounts.count(hits, "hit"));
    }
    if (misses > 0) {
      html.add("<span class='badge miss'>{} {}</span>", misses, misses == 1 ? "miss" : "misses");
    }
    html.add(
        "<time datetime='{}'>{} ago</time></summary>",
        request.time(),
        Amounts.time((double) seconds * 1000));
    tree(html, request.blocks());
    if (request.omitted() > 0) {
      html.add("<p class='muted'>And {}.</p>", Amounts.count(request.omitted(), "more block"));
    }
  }

  private static Stream<Node> all(List<Node> nodes) {
    return nodes.stream().flatMap(node -> Stream.concat(Stream.of(node), all(node.children())));
  }

  private static void tree(Html html, List<Node> nodes) {
    if (nodes.isEmpty()) {
      return;
    }
    html.add("<ul>");
    for (Node node : nodes) {
      String result = node.hit() ? "hit" : "miss";
      html.add(
          "<li><div><span class='badge {}'>{}</span><b>{}</b><code>{}</code>",
          result,
          result,
          node.block(),
          node.model());
      if (!node.hit()) {
        html.add("<span class='reason'>");
        html.prose(node.reason());
        html.add("</span><small>{}</small>", Amounts.time(node.millis()));
      }
      html.add("</div>");
      tree(html, node.children());
      html.add("</li>");
    }
    html.add("</ul>");
  }
}
