package dev.dollhouse.internal.dev.page;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.dollhouse.report.BlockReport;
import dev.dollhouse.report.Report;
import java.util.List;

/** The table of blocks. */
final class BlocksSection {
  private static final int PLOT_WIDTH = 120;
  private static final int PLOT_HEIGHT = 30;

  private BlocksSection() {}

  static void write(Html html, Report report) {
    html.section("blocks", "Blocks", "The largest first. A healthy block's keys level off.");
    if (report.blocks().isEmpty()) {
      html.empty(
          "No block has been rendered",
          "Each block and cached page appears here after its first request.");
    } else {
      html.startTable("Blocks");
      html.add(
          """
          <thead><tr><th>Block<th>Distinct values per part
          <th>Key growth<th class="n">Keys<th class="n">Hit ratio<th class="n">Saved
          <th class="n">Memory<th class="n">At TTL<tbody>
          """);
      for (BlockReport block : report.blocks()) {
        row(
            html,
            block,
            report.findings().stream().anyMatch(finding -> finding.place().equals(block.place())));
      }
      html.add("</table></div>");
    }
    html.add("</section>");
  }

  private static void row(Html html, BlockReport block, boolean flagged) {
    html.add("<tr class='{}'><th scope='row'>{}", flagged ? "flagged" : "quiet", block.name());
    if (!block.place().equals(block.name())) {
      html.add("<small><code>{}</code></small>", block.place());
    }
    html.add("<td class='parts'>");
    parts(html, block.parts());
    examples(html, block.parts());
    html.add("<td data-label='Key growth'>");
    plot(html, block.growth());
    html.figure("Keys");
    html.add("{}", Amounts.number(block.keys()));
    html.figure("Hit ratio");
    html.share(block.hitRatio());
    html.add(
        "<small>{} of {}</small>",
        Amounts.number(block.hits()),
        Amounts.number(block.hits() + block.misses()));
    html.figure("Saved");
    html.add("{}", Amounts.time(block.millisSaved()));
    html.figure("Memory");
    html.add("{}", Amounts.size(block.bytes()));
    html.figure("At TTL");
    html.add(
        "{}<small>{}</small>",
        Amounts.size(block.projectedBytes()),
        block.projectedBytes() > block.bytes()
            ? "in " + Amounts.time((double) block.ttlMillis())
            : "as now");
  }

  private static void examples(Html html, List<BlockReport.Part> parts) {
    List<BlockReport.Part> shown =
        parts.stream().filter(part -> !part.examples().isEmpty()).toList();
    if (!shown.isEmpty()) {
      html.add("<details class='examples'><summary>Examples</summary><dl>");
      for (BlockReport.Part part : shown) {
        html.add("<dt><code>{}</code>", part.name());
        part.examples().forEach(example -> html.add("<dd>{}", example));
      }
      html.add("</dl></details>");
    }
  }

  private static void parts(Html html, List<BlockReport.Part> parts) {
    if (parts.isEmpty()) {
      html.add("<span class='muted'>None</span>");
    }
    for (BlockReport.Part part :
        parts.stream().sorted(comparingInt(BlockReport.Part::distinct).reversed()).toList()) {
      html.add(
          "<span class='part'>{} <b>{}{}</b></span>",
          part.name(),
          Amounts.number(part.distinct()),
          part.capped() ? "+" : "");
    }
  }

  private static void plot(Html html, List<BlockReport.Point> growth) {
    long requests = growth.stream().mapToLong(BlockReport.Point::requests).max().orElse(0);
    long keys = growth.stream().mapToLong(BlockReport.Point::keys).max().orElse(0);
    String line =
        growth.stream()
            .map(
                point ->
                    scale(point.requests(), requests, PLOT_WIDTH)
                        + ","
                        + (PLOT_HEIGHT - scale(point.keys(), keys, PLOT_HEIGHT)))
            .collect(joining(" "));
    html.add(
        """
        <svg class="plot" role="img" viewBox="0 0 {} {}" preserveAspectRatio="none">
        <title>{} after {}</title>
        <polygon points="0,{} {} {},{}"/><polyline points="{}"/></svg>
        """,
        PLOT_WIDTH,
        PLOT_HEIGHT,
        Amounts.count(keys, "key"),
        Amounts.count(requests, "request"),
        PLOT_HEIGHT,
        line,
        PLOT_WIDTH,
        PLOT_HEIGHT,
        line);
  }

  private static float scale(long value, long most, int length) {
    return (float) (value * length) / (float) Math.max(1, most);
  }
}
