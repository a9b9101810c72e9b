package dev.dollhouse.scenarios.reads;

import dev.dollhouse.scenarios.reads.shop.Calls;
import dev.dollhouse.scenarios.reads.shop.Ctx;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thymeleaf.context.LazyContextVariable;

/** Reads that only Thymeleaf can make. */
interface ThymeleafScenarios extends OnTwins {
  @Test
  default void aRoleHierarchyDependsOnTheUser() {
    String view =
        twins().page("<p cache:ttl='1h'>Menu <a sec:authorize=\"hasRole('OWNER')\">Close</a></p>");

    eachSeesTheirOwn(view, "<p>Menu <a>Close</a></p>", "<p>Menu </p>");
  }

  @ParameterizedTest
  @ValueSource(strings = {"${#dates.createNow().time}", "${#temporals.createNow()}"})
  default void theClockOfAUtilityLagsUntilTheEntryEnds(String now) {
    lagsForAnHour(twins().page("<p cache:ttl='1h'>[[" + now + "]]</p>"));
  }

  /** An enum whose text depends on who asks. */
  enum Tier {
    GOLD;

    @Override
    public String toString() {
      return "Gold for " + Ctx.user();
    }
  }

  @Test
  default void aUtilityGetsTheTextOfAnEnum() {
    eachSeesTheirOwn(
        block("[[${#strings.toLowerCase(tier)}]]", ""),
        catalog -> Map.of("tier", Tier.GOLD),
        "gold for ann",
        "gold for bob");
  }

  @Test
  default void aVariableMayBeNamedLikeAnOperator() {
    String name = language() == Language.OGNL ? "between" : "band";
    String view = block("<i th:each='%s : ${matches}'>[[${%<s.title}]]</i>".formatted(name), "");
    var post = new ChangeScenarios.Post();
    cachedAs(
        twins().guest(), view, catalog -> Map.of("matches", List.of(post.viewed())), "<i>News</i>");
  }

  @Test
  default void twoExpressionsAreComparedOutsideTheirBraces() {
    String view =
        twins()
            .page(
                "<p cache:ttl='1h'><th:block th:each='r : ${product.reviews}' th:text='${r.author} == ${me}'/></p>");

    eachSeesTheirOwn(
        view,
        catalog -> Map.of("product", catalog.withMarkedReviews(1), "me", catalog.me()),
        "<p>truefalsefalse</p>",
        "<p>falsetruefalse</p>");
  }

  @Test
  default void aLazyVariableIsCachedForEachVisitorAndEndsWithWhatTheRequestLoaded() {
    String view = twins().page("<th:block cache:ttl='1h'>[[${line}]]</th:block>");

    skipsHiddenWork(
        view,
        catalog -> {
          String name = catalog.product(1).getName();
          return Map.of(
              "line",
              new LazyContextVariable<String>() {
                @Override
                protected String loadValue() {
                  return Calls.count("hidden", name + " for " + Ctx.user());
                }
              });
        });
  }
}
