package dev.dollhouse.scenarios.reads;

import dev.dollhouse.scenarios.reads.shop.Calls;
import dev.dollhouse.scenarios.reads.shop.Ctx;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  @Test
  default void aCheckOnABlockInALoopIsMadeForEachUser() {
    String view =
        twins()
            .page(
                "<p th:each='n : ${ {1, 2} }'><a sec:authorize=\"hasRole('OWNER')\" cache:ttl='1h'>Close</a></p><i cache:ttl='1h'></i>");

    eachSeesTheirOwn(
        view, "<p><a>Close</a></p><p><a>Close</a></p><i></i>", "<p></p><p></p><i></i>");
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
      return Calls.count("tier", "Gold for " + Ctx.user());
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

  /** An object whose text depends on who asks. */
  final class Label {
    @Override
    public String toString() {
      return Calls.count("label", "For " + Ctx.user());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[[${x}]] [(${x})]",
        "<a th:title='${x}' th:classappend='${x}'></a>",
        "<a th:title='|Say ${x}|' th:if='${x}'></a>",
        "<a th:title='${x} ?: none' th:text='${x}'></a>",
        "<a th:href='@{/find(q=${x})}'></a>",
        "<a th:href='@{/find(q=${x})}' th:title='${x}'></a>",
        "<a th:with='line=|Say ${x}|' th:text='${line}'></a>",
        "<a th:switch='${x == null}'><i th:case='false'>[[${x}]]</i></a>",
        "<style th:inline='css'>a { content: [[${x}]] }</style>"
      })
  default void anObjectsTextIsMadeAsOftenAsWithoutTheCache(String body) {
    for (Object value :
        List.of(new Label(), Tier.GOLD, List.of(new Label(), Tier.GOLD, 3), Set.of(Tier.GOLD))) {
      eachMakesTheSameCalls(block(body, ""), catalog -> Map.of("x", value));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<a th:switch='${tier}'><i th:case='${gold}'>Gold</i><i th:case='*'>Other</i></a>",
        "<a th:if='${tier} == ${gold}'>Gold</a><a th:if=\"${tier} != 'x'\">Other</a>",
        "<script th:inline='javascript'>show([[${tier}]])</script>"
      })
  default void anEnumThatIsNotPrintedIsNotAskedForItsText(String body) {
    String view = block(body, "");
    Browser.Model model = catalog -> Map.of("tier", Tier.GOLD, "gold", Tier.GOLD);
    twins().signIn("ann").get(view, model);
    twins().signIn("bob").get(view, model).wasHit().madeTheSameCalls();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "th:with='n=${@auth.next()}'",
        "th:if='${@auth.next() != 3}'",
        "th:unless='${seen.contains(x)}'"
      })
  default void aLoopsAttributesRunBetweenItsBodies(String attribute) {
    String view =
        page(
            "<i th:each='x : ${xs}' "
                + attribute
                + " cache:ttl='1h'>[[${@auth.next()}]] [[${seen.add(x)}]]</i>",
            "");
    eachMakesTheSameCalls(
        view, catalog -> Map.of("xs", List.of("a", "b", "a"), "seen", new HashSet<>()));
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
