package dev.dollhouse.demo;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.report.Finding;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What dev mode finds in the mistakes that the shop makes on purpose. */
class MistakesIT {
  @RegisterExtension
  static final RunningShop shop =
      new RunningShop(Server.JETTY_12, "-Ddollhouse.mode=dev").expectingWarning("] mistakes/");

  private final Visitor guest = shop.guest();

  @Test
  void theFooterIsKeyedByAnEndlessUrlThatMakesNoDifference() throws Exception {
    visitExamples("footer");
    Map<String, String> evidence = evidenceById("footer");
    assertThat(evidence).containsOnlyKeys("unbounded-key", "same-content");
    assertThat(evidence.get("unbounded-key")).contains("`url`");
    assertThat(evidence.get("same-content")).contains("`url`");
  }

  @Test
  void theMenusModelsMultiplyAndMakeNoDifference() throws Exception {
    visitExamples("menu");
    Map<String, String> evidence = evidenceById("menu");
    assertThat(evidence).containsOnlyKeys("key-product", "same-content");
    assertThat(evidence.get("key-product")).contains("`product`", "`lastViewed`", "12 keys");
    assertThat(evidence.get("same-content"))
        .contains("`product`", "`review`", "`lastViewed`", "`offer`");
  }

  @Test
  void theListOfIdsIsEndless() throws Exception {
    visitExamples("ids");
    Map<String, String> evidence = evidenceById("ids");
    assertThat(evidence).containsOnlyKeys("unbounded-key");
    assertThat(evidence.get("unbounded-key")).contains("`ids`", "list of ids");
  }

  @Test
  void theForgottenUserIsReportedAndReachesNobodyElse() throws Exception {
    visitExamples("user");
    List<String> names = List.of("Amara", "Bruno", "Chen");
    for (int example = 1; example <= 12; example++) {
      assertThat(shop.guest().get("/mistakes/user?example=" + example).text("#greeted"))
          .isEqualTo(names.get((example - 1) % names.size()));
    }
    assertThat(new DevReport(shop).blocksWithHits()).contains("mistake-user");
    Map<String, String> evidence = evidenceById("user");
    assertThat(evidence).containsOnlyKeys("undeclared-input");
    assertThat(evidence.get("undeclared-input")).contains("firstName");

    guest.get("/categories/garden");
    assertThat(guest.get("/categories/garden").isHit()).as("still a guest").isTrue();
  }

  @Test
  void theFrontPageLeadsToTheMistakesAndOnToTheReport() throws Exception {
    Page mistakes = guest.get(guest.get("/").link(".tour li:last-child a"));
    assertThat(mistakes.html().select(".mistakes section")).hasSize(4);
    assertThat(guest.get("/mistakes/").url()).isEqualTo(mistakes.url());
    assertThat(guest.get(mistakes.link("#report")).status()).isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"header", "index", "menu?example=0", "menu?example=13", "ids?example=x"})
  void anUnknownExampleIsNotFound(String path) throws Exception {
    assertThat(guest.get("/mistakes/" + path).status()).isEqualTo(404);
  }

  private void visitExamples(String slug) throws Exception {
    List<String> examples =
        guest.get("/mistakes").html().select("#" + slug + " .examples a").eachAttr("href");
    assertThat(examples).hasSize(12);
    for (String example : examples) {
      assertThat(guest.get(example).html().select("[data-block=mistake-" + slug + "]")).hasSize(1);
    }
  }

  /** One mistake's findings, on which the report and the shop's own page have to agree. */
  private Map<String, String> evidenceById(String slug) throws Exception {
    List<Finding> findings =
        new DevReport(shop)
            .findings().stream().filter(each -> each.block().equals("mistake-" + slug)).toList();
    assertThat(findings).extracting(Finding::place).containsOnly("mistakes/" + slug + ".html:2");
    Element shown = guest.get("/mistakes").html().expectFirst("#" + slug);
    assertThat(shown.select(".findings b").eachText())
        .isEqualTo(findings.stream().map(Finding::id).toList());
    assertThat(shown.select(".fix").eachText())
        .isEqualTo(findings.stream().map(finding -> finding.fix().replace("`", "")).toList());
    return findings.stream()
        .collect(toMap(Finding::id, Finding::evidence, (one, other) -> one + " " + other));
  }
}
