package dev.dollhouse.internal.dev.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.EngineSettings;
import dev.dollhouse.internal.finding.FindingKind;
import dev.dollhouse.internal.store.Bundled;
import dev.dollhouse.internal.store.MemoryStore;
import dev.dollhouse.report.BlockReport;
import dev.dollhouse.report.Report;
import java.util.Base64;
import java.util.function.ToLongFunction;

/** The whole page: its frame, its totals and its sections. */
final class Layout {
  /** A browser drops carriage returns before it checks the hash. */
  private static final String STYLE = Bundled.text(Layout.class, "report.css").replace("\r", "");

  static final String STYLE_HASH =
      "sha256-"
          + Base64.getEncoder().encodeToString(Hashing.sha256().hashString(STYLE, UTF_8).asBytes());

  private static final String HEAD =
      """
      <!doctype html><html lang="en"><meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>Dollhouse report</title><link rel="icon" href="data:,">
      """;

  private Layout() {}

  static String of(Report report, Engine engine, Forms forms, Outcome outcome) {
    EngineSettings settings = engine.settings();
    var html = new Html();
    header(html, settings.namespace(), forms);
    html.add("<main>");
    boolean unsupported =
        report.findings().stream().anyMatch(each -> each.id().equals(FindingKind.UNSUPPORTED.id()));
    if (!settings.enabled() && !unsupported) {
      html.add(
          "<p class='notice' role='alert'>Nothing is cached or tracked, because dollhouse.enabled is false.</p>");
    }
    if (outcome.isAtTop()) {
      outcome.write(html);
    }
    totals(html, report, engine.store().near());
    FindingsSection.write(html, report);
    BlocksSection.write(html, report);
    RequestsSection.write(html, report.requests(), settings.clock().instant());
    StoreSection.write(html, forms, outcome);
    html.add("</main></html>");
    return HEAD + "<style>" + STYLE + "</style>" + html;
  }

  private static void header(Html html, String namespace, Forms forms) {
    html.add(
        """
        <header><div><svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
        <path d="M3 11 12 3l9 8v10H3zM3 11h18M12 11v10M12 16h9"/></svg>
        <h1>Dollhouse</h1><span class="muted">{} in dev mode</span>
        <nav><a href="#findings">Findings</a><a href="#blocks">Blocks</a>
        <a href="#requests">Requests</a><a href="#store">Store</a>
        <a href="{}/report.json">JSON</a></nav><a class="button" href="{}">Refresh</a>
        """,
        namespace,
        forms.url(),
        forms.url());
    forms.button(html, "reset", "Purge all and start over");
    html.add("</div></header>");
  }

  private static void totals(Html html, Report report, MemoryStore local) {
    // The store also holds values, and the entries of templates that have since been edited.
    long bytes = local.weight();
    long growth = sum(report, block -> block.projectedBytes() - block.bytes());
    long hits = sum(report, BlockReport::hits);
    long lookups = hits + sum(report, BlockReport::misses);
    int findings = report.findings().size();
    html.add("<dl class='card totals'>");
    total(
        html,
        "Findings",
        Amounts.number(findings),
        Amounts.count(report.blocks().size(), "block") + " checked");
    total(
        html,
        "Hit ratio",
        lookups == 0 ? "–" : Amounts.percent((double) hits / (double) lookups),
        "of " + Amounts.count(lookups, "lookup"));
    total(
        html,
        "Time saved",
        Amounts.time(report.blocks().stream().mapToDouble(BlockReport::millisSaved).sum()),
        "by " + Amounts.count(hits, "hit"));
    total(html, "Memory now", Amounts.size(bytes), "in " + Amounts.entries(local.size()));
    total(
        html,
        "Memory at TTL",
        Amounts.size(bytes + growth),
        growth > 0 ? "if bad keys keep coming" : "no bad key is growing");
    html.add("</dl>");
  }

  private static void total(Html html, String name, String value, String note) {
    html.add("<div><dt>{}</dt><dd>{}<small>{}</small></dd></div>", name, value, note);
  }

  private static long sum(Report report, ToLongFunction<BlockReport> amount) {
    return report.blocks().stream().mapToLong(amount).sum();
  }
}
