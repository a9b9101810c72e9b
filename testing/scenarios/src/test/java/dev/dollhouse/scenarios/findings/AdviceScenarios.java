package dev.dollhouse.scenarios.findings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.report.Finding;
import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.site.Controller;
import dev.dollhouse.scenarios.site.Site;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Following a finding's fix must never give a wrong hit. */
interface AdviceScenarios extends InDevMode {
  List<Locale> LANGUAGES = List.of(Locale.ENGLISH, Locale.GERMAN, Locale.FRENCH, Locale.ITALIAN);

  /** Returns the fixes of one kind of finding, and forgets what has been logged. */
  private List<String> fixes(String id) {
    List<Finding> findings = cache().report().findings();
    Warnings.take();
    return findings.stream().filter(each -> each.id().equals(id)).map(Finding::fix).toList();
  }

  /**
   * Tells whether a block shows what its body shows uncached, before and after a cart has changed.
   * Dev mode does not check the first hit of a visitor whose request stored the entry.
   */
  private boolean matchesItsTwin(String attributes, String body) {
    var count = new AtomicInteger();
    Map<String, ?> model = Map.of("me", "ann", "cart", new Shelves.Service(() -> "" + count.get()));
    String cached = blockPage(attributes, body);
    String twin = page(body);
    Visitor ann = user("ann");
    ann.get(cached, model).shows(ann.get(twin, model).html());
    count.set(3);
    return ann.get(cached).html().equals(ann.get(twin).html());
  }

  @Test
  default void aVariableThatDecidesTheOutputInFourLocalesIsNotBlamed() {
    String view = blockPage(key("language"), "[[${plan}]]");

    for (int n = 0; n < 16; n++) {
      guest()
          .get(view, Map.of("language", LANGUAGES.get(n / 2 % 4), "plan", "plan " + n % 2))
          .succeeded();
    }

    assertThat(fixes("same-content")).isEmpty();
  }

  @Test
  default void norAreTwoVariablesThatDecideItTogether() {
    String view = blockPage(key("language"), "[[${plan}]] [[${price}]]");

    for (int n = 0; n < 8; n++) {
      guest()
          .get(
              view,
              Map.of(
                  "language", LANGUAGES.get(n / 2), "plan", "plan " + n % 2, "price", 10 + n % 2))
          .succeeded();
    }

    assertThat(fixes("same-content")).isEmpty();
  }

  @Test
  default void ofTwoPartsThatDecideItEquallyOneIsKept() {
    String view = blockPage(key("plan", "price", "p"), "[[${plan}]] [[${price}]]");

    browse(
        view,
        n -> "/" + n,
        n -> Map.of("plan", "plan " + n % 2, "price", 10 + n % 2, "p", Shelves.product(n)));

    assertOnly("same-content", "outputs. `p` makes", "Take `p` out of key and vary.");
  }

  @Test
  default void aUserWhoCoversAnIgnoredCallIsNotBlamedWhileAllInboxesAreEmpty() {
    String view = blockPage("vary=\"user\" ignore=\"inbox\"", "[[${inbox.text}]]");

    for (int n = 0; n < 10; n++) {
      user("user" + n).get(view, Map.of("inbox", new Shelves.Service(() -> "No mail")));
    }

    assertThat(fixes("same-content")).isEmpty();
  }

  @Test
  default void norIsAUserWhoCoversAModelsPersonalField() {
    String view = blockPage("vary=\"user\"", "[[${p.name}]]");

    for (int n = 0; n < 10; n++) {
      user("user" + n).get(view, Map.of("p", new Product(1, 1, "Not liked")));
    }

    assertThat(fixes("same-content")).isEmpty();
  }

  @Test
  default void norIsATenantThatIsInEveryKey() throws Exception {
    try (Site site =
        deploy(
            Site.Filters.REGISTERED,
            builder ->
                builder.mode("dev").partForAll("shop", request -> request.header("X-Shop")))) {
      write(site, "footer", block("", "Footer"));

      for (int n = 0; n < 12; n++) {
        site.guest().header("X-Shop", "shop " + n).get("footer").shows("Footer");
      }

      assertThat(site.cache().report().findings())
          .extracting(Finding::fix)
          .noneMatch(fix -> fix.contains("out of key"))
          .anyMatch(fix -> fix.contains("partForAll"));
      Warnings.take();
    }
  }

  @Test
  default void aPartIsTakenOutWithoutAConditionOnlyIfEveryReadIsRepeated() throws IOException {
    String view = blockPage("name=\"footer\" vary=\"url\"", "[[${notice}]]");
    browse(view, n -> "/" + n, n -> Map.of("notice", "Open"));
    assertThat(fixes("same-content")).containsExactly("Take `url` out of key and vary.");

    site().edit(view, " vary=\"url\"", "");

    guest().get(view + "/1", Map.of("notice", "Open")).shows("Open");
    guest().get(view + "/2", Map.of("notice", "Open")).wasHit();
    guest().get(view + "/3", Map.of("notice", "Closed")).shows("Closed");
    assertQuiet();
  }

  @ParameterizedTest
  @ValueSource(strings = {"ignored", "model", "lazy"})
  default void otherwiseTheFixNamesWhatThePartMayCover(String kind) {
    String attributes = kind.equals("ignored") ? " ignore=\"found\"" : "";
    String body = kind.equals("lazy") ? "[[${found}]]" : "[[${found.name}]]";
    Function<String, Object> found =
        text ->
            switch (kind) {
              case "ignored" -> new Shelves.Item(1, text);
              case "model" -> new Product(1, 1, text);
              default -> cache().lazy(() -> "Tea");
            };

    browse(
        blockPage("vary=\"param:q\"" + attributes, body),
        n -> "?q=tea" + n,
        n -> Map.of("found", found.apply("Tea " + n)));

    assertThat(fixes("unbounded-key"))
        .singleElement()
        .asString()
        .startsWith("If nothing in `found` depends on `param:q`, take it out of key and vary");
  }

  @Test
  default void varyByUserIsNotAdvisedWhereItWouldSkipACall() {
    Map<String, ?> cart = Map.of("cart", new Shelves.Service(() -> "0"));
    String body = userName() + " [[${cart.text}]]";

    user("ann").get(blockPage("", body), cart).shows("ann 0");

    assertThat(fixes("undeclared-input"))
        .singleElement()
        .asString()
        .contains("name the user in key", "would make hits skip `cart.text`");
    assertThat(matchesItsTwin(key("me"), body)).as("with the user in key").isTrue();
    assertThat(matchesItsTwin("vary=\"user\"", body)).as("with vary").isFalse();
    assertThat(fixes("undeclared-input")).as("only the first block has the finding").hasSize(1);
  }

  @Test
  default void aHeaderThatAPageShowsIsNotToBeIgnored() {
    String view = page("guest/region", "[[${region}]]");
    Controller region = request -> Map.of("region", request.getHeader("X-Region"));

    for (int n = 0; n < 12; n++) {
      guest().header("X-Region", "region " + n).get(view, region).shows("region " + n);
    }

    assertThat(fixes("unbounded-key")).singleElement().asString().doesNotContain("guest.ignore");
  }
}
