package dev.dollhouse.scenarios.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.SharedSite;
import dev.dollhouse.scenarios.site.Site;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.scenarios.thymeleaf.SpringViews;
import dev.dollhouse.testservers.Example;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Bound forms, which read their object through Spring's request context. Each view is compared with
 * what the same URL gives on a site whose cache is off.
 */
class FormsTest extends SharedSite {
  private Site uncached;

  @Override
  protected Views views() {
    return new SpringViews("spring", Storefront.class);
  }

  @BeforeAll
  void startUncachedSite() throws Exception {
    uncached = deploy(Site.Filters.REGISTERED, builder -> builder.enabled(false));
  }

  @AfterAll
  void stopUncachedSite() throws Exception {
    uncached.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"object-inside", "object-outside", "object-on-block", "converted"})
  void eachVisitorSeesTheirOwnFieldsAndEqualFormsAreShared(String view) {
    assertThat(search(view, "text=rash").html()).contains("rash");
    assertThat(search(view, "text=tea").html()).contains("tea");
    search(view, "");

    search(view, "text=rash").wasHit();
  }

  @Test
  void rejectedValuesAndTheirErrorsReachOnlyTheirVisitor() {
    // All three bind a null limit, so only the binding result tells them apart.
    search("errors", "");
    assertThat(search("errors", "limit=ten").html()).contains("ten", "Not a number");
    assertThat(search("errors", "limit=six").html()).contains("six", "Not a number");

    assertThat(search("errors", "").html()).doesNotContain("Not a number");
    Warnings.assertAtMostOne();
  }

  @Test
  void checkboxIdsGoOnCountingAfterABlock() {
    for (String query : List.of("inStock=true", "inStock=true", "inStock=false")) {
      assertThat(search("checkboxes", query).html()).contains("inStock1", "inStock2");
    }
    Warnings.assertAtMostOne();
  }

  @Test
  void optionsInABlockFollowTheFieldOfTheSelectAroundIt() {
    for (String text : List.of("tea", "rash", "tea")) {
      assertThat(search("options", "text=" + text).html())
          .contains("value=\"" + text + "\" selected");
    }
    search("options", "text=rash").hadHits(2);
    Warnings.assertNone();
  }

  @ParameterizedTest
  @ValueSource(strings = {"hole-object-on-block", "hole-object-inside", "hole-in-inner-block"})
  void aHoleInACachedFormIsBoundToEachVisitorsObject(String view) {
    assertThat(search(view, "text=rash").html()).contains("value=\"rash\"", "<b>rash</b>");
    assertThat(search(view, "text=tea").html()).contains("value=\"tea\"", "<b>tea</b>");
    assertThat(search(view, "limit=ten").html()).contains("wrong", "Not a number");

    search(view, "text=rash").wasHit();
  }

  @Test
  void theManualsFormServesEveryVisitor() throws IOException {
    for (Site each : List.of(site(), uncached)) {
      each.write("forms/manual.html", Example.in("docs/holes.md", "th:object").text());
    }
    search("manual", "text=rash").wasMiss();

    assertThat(search("manual", "text=tea").wasHit().html()).contains("value=\"tea\"");
  }

  @Test
  void oneEntryServesAFormWhoseFieldsAreAllHoles() {
    search("hole-object-on-block", "text=rash").wasMiss();

    search("hole-object-on-block", "text=tea&limit=ten").wasHit();
  }

  @ParameterizedTest
  @CsvSource({"hole-in-select, th:field", "hole-in-switch, th:switch"})
  void aHoleThatNeedsTheElementAroundItSaysSo(String view, String attribute) {
    guest()
        .get("/search?view=" + view)
        .failedWith(view + ".html:2", "Make the element with " + attribute + " the hole");
  }

  private Page search(String view, String query) {
    String url = "/search?view=" + view + "&" + query;
    return guest().get(url).shows(uncached.guest().get(url).html());
  }
}
