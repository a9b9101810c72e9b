package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The page at {@code /_dollhouse}, in a browser. */
@ExtendWith(NeedsBrowser.class)
@Execution(ExecutionMode.SAME_THREAD)
class DevPageIT {
  private static final String PAGE = "/_dollhouse";

  @RegisterExtension
  static final RunningShop shop =
      new RunningShop(Server.JETTY_12, "-Ddollhouse.mode=dev").expectingWarning("] mistakes/");

  private static Browser developer;

  @BeforeAll
  static void openBrowser() throws Exception {
    developer = new Browser(shop.url());
  }

  @AfterAll
  static void closeBrowser() {
    developer.close();
  }

  @BeforeEach
  void startOver() {
    developer.open(PAGE);
    developer.click(".reset button");
    assertThat(developer.texts(".empty strong"))
        .containsExactly("Nothing to check yet", "No block has been rendered", "No requests yet");
  }

  @Test
  void theMistakesShowWithTheirPlacesFixesAndGrowth() throws Exception {
    Visitor guest = shop.guest();
    for (String example : guest.get("/mistakes").html().select(".examples a").eachAttr("href")) {
      guest.get(example);
    }

    developer.click("header .button");

    assertThat(developer.texts(".place h3 code"))
        .contains("mistakes/footer.html:2", "mistakes/menu.html:2", "mistakes/ids.html:2");
    assertThat(developer.texts(".finding .badge"))
        .contains("unbounded-key", "key-product", "same-content");
    assertThat(developer.texts(".fix")).hasSameSizeAs(developer.texts(".finding"));
    assertThat(developer.texts(".flagged .part")).contains("url 12");
    assertThat(developer.style(".flagged polyline", "fill"))
        .as("the policy lets the style in")
        .isEqualTo("none");
    developer.screenshot("report");
  }

  @Test
  void aPurgeFromThePageIsTheReasonForTheNextMiss() throws Exception {
    Visitor alice = shop.customer("alice");
    alice.get("/categories/kitchen");
    developer.type(".tag label input", "product/13");
    developer.click(".tag button");
    assertThat(developer.texts("[role=status]"))
        .singleElement()
        .asString()
        .matches("Purged \\d+ entries with the tag “product/13”\\.");

    alice.get("/categories/kitchen");
    developer.click("header .button");

    assertThat(developer.texts("details[open] .reason")).contains("purged by tag product/13");
    assertThat(developer.texts("details[open] li .hit")).isNotEmpty();
  }

  @Test
  void aBlankPatternIsExplained() {
    developer.type(".pattern label input", " ");
    developer.click(".pattern button");

    assertThat(developer.texts("[role=alert]")).singleElement().asString().contains("is blank");
  }

  @Test
  void theAuditDeletesOneBlocksEntries() throws Exception {
    String delete = ".delete button[value=mistake-footer]";
    shop.guest().get("/mistakes/footer?example=1");
    developer.click(".audit button");
    assertThat(developer.texts("#store tbody th")).contains("mistake-footer");

    developer.click(delete);

    assertThat(developer.texts("#store [role=status]"))
        .singleElement()
        .asString()
        .startsWith("Deleted");
    assertThat(developer.texts("#store tbody th")).isNotEmpty().doesNotContain("mistake-footer");
  }
}
