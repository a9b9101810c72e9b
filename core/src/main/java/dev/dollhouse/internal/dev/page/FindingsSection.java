package dev.dollhouse.internal.dev.page;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.dollhouse.report.Finding;
import dev.dollhouse.report.Report;
import java.util.LinkedHashMap;
import java.util.List;

/** The findings, with one card for each place to change. */
final class FindingsSection {
  private FindingsSection() {}

  static void write(Html html, Report report) {
    html.section("findings", "Findings", "By the place to change, the most serious first.");
    if (report.findings().isEmpty()) {
      html.empty(
          report.blocks().isEmpty() ? "Nothing to check yet" : "No findings",
          "Open ten or so pages of your application, as a guest and as two users, and then refresh.");
    }
    report.findings().stream()
        .collect(groupingBy(Finding::place, LinkedHashMap::new, toList()))
        .forEach((place, findings) -> card(html, place, findings));
    html.add("</section>");
  }

  private static void card(Html html, String place, List<Finding> findings) {
    html.add("<article class='card place'><h3>");
    String block = findings.get(0).block();
    if (!block.isEmpty() && !block.equals(place)) {
      html.add("{} ", block);
    }
    html.add("<code>{}</code></h3>", place);
    for (Finding finding : findings) {
      html.add(
          "<div class='finding'><span class='badge {}'>{}</span><p>", finding.id(), finding.id());
      html.prose(finding.evidence());
      if (!finding.fix().isEmpty()) {
        html.add("</p><p class='fix'><b>Fix</b> ");
        html.prose(finding.fix());
      }
      html.add("</p></div>");
    }
    html.add("</article>");
  }
}
