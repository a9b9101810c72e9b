package dev.dollhouse.scenarios.findings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.report.Finding;
import dev.dollhouse.scenarios.site.Warnings;
import java.util.List;

/** Assertions on a cache's findings, which also hold its log to them. */
final class Findings {
  private Findings() {}

  /** Asserts which ids are found, and that each was logged once before the report was asked for. */
  static List<Finding> assertFound(FragmentCache cache, String... ids) {
    List<String> logged = Warnings.take();
    List<Finding> findings = cache.report().findings();
    assertThat(findings).extracting(Finding::id).as("%s", findings).containsExactlyInAnyOrder(ids);
    assertThat(logged).hasSameSizeAs(findings);
    for (Finding finding : findings) {
      assertThat(List.of(finding.place(), finding.evidence(), finding.fix())).doesNotContain("");
      assertThat(logged)
          .anyMatch(
              line ->
                  line.startsWith("[" + finding.id() + "] " + finding.place() + ": ")
                      && line.endsWith(finding.fix()));
    }
    Warnings.assertNone();
    return findings;
  }

  /** Asserts that a finding has the id and the words, whatever else the same mistake gives. */
  static void assertAmong(FragmentCache cache, String id, String... words) {
    String[] ids = cache.report().findings().stream().map(Finding::id).toArray(String[]::new);
    assertThat(assertFound(cache, ids))
        .as("%s among %s", id, List.of(ids))
        .filteredOn(finding -> finding.id().equals(id))
        .singleElement()
        .asString()
        .contains(words);
  }
}
