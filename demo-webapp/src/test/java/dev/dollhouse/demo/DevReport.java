package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.report.Finding;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.json.Json;

/** What a shop in dev mode says in {@code /_dollhouse/report.json}. */
final class DevReport {
  private final Map<String, List<Map<String, Object>>> data;

  DevReport(RunningShop shop) throws Exception {
    Page page = shop.guest().get("/_dollhouse/report.json");
    assertThat(page.status()).isEqualTo(200);
    data = new Json().toType(page.body(), Json.MAP_TYPE);
  }

  List<Finding> findings() {
    return data.get("findings").stream()
        .map(
            finding ->
                new Finding(
                    (String) finding.get("id"),
                    (String) finding.get("place"),
                    (String) finding.get("block"),
                    (String) finding.get("evidence"),
                    (String) finding.get("fix")))
        .toList();
  }

  /** The name of each block that has had a hit. Both view technologies use the same names. */
  List<String> blocksWithHits() {
    return data.get("blocks").stream()
        .filter(block -> ((Number) block.get("hits")).longValue() > 0)
        .map(block -> (String) block.get("name"))
        .toList();
  }
}
