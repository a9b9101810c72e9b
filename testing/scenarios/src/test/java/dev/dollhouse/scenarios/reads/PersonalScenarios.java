package dev.dollhouse.scenarios.reads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.reads.shop.Ctx;
import dev.dollhouse.scenarios.reads.shop.Money;
import dev.dollhouse.scenarios.reads.shop.Product;
import dev.dollhouse.scenarios.site.Warnings;
import java.util.Map;
import org.hibernate.Hibernate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Code that finds the user by itself never shows one user's content to another. */
interface PersonalScenarios extends OnTwins {
  /** A class with no state, whose label depends on who asks. */
  final class Stats {
    public String getDay() {
      return "Monday";
    }

    public String getLabel() {
      return getDay() + " of " + Ctx.user();
    }
  }

  @Test
  default void aBeanReadsAThreadLocal() {
    eachSeesTheirOwn(block("[[${@auth.user()}]]", "${auth.user()}"), "ann", "bob");
  }

  @Test
  default void aConditionReadsAThreadLocal() {
    String view =
        block(
            "Menu <a th:if='${@auth.isAdmin()}'>Admin</a>",
            "Menu <c:if test='${auth.isAdmin()}'><a>Admin</a></c:if>");

    eachSeesTheirOwn(view, "Menu <a>Admin</a>", "Menu");
    twins().signIn("cat").get(view).shows("Menu").wasHit();
  }

  @Test
  default void aStaticMethodReadsAThreadLocal() {
    eachSeesTheirOwn(block("[[${" + CTX + ".user()}]]", "${Ctx.user()}"), "ann", "bob");
  }

  @Test
  default void anEntitysGetterReadsAThreadLocal() {
    eachSeesTheirOwn(
        block("[[${product.offer}]]", "${product.offer}"), BED, "Bed for ann", "Bed for bob");
  }

  @Test
  default void aGetterBeneathAnUnloadedAssociationReadsAThreadLocal() {
    eachSeesTheirOwn(
        block("[[${product.brand.greeting}]]", "${product.brand.greeting}"),
        BED,
        "Holm greets ann",
        "Holm greets bob");
  }

  @Test
  default void aGetterThatLoadsAnAssociationIsSkippedAndKeyedByTheThreadLocals() {
    // A hit that ran SQL would give a warning, which fails the test.
    eachSeesTheirOwn(
        block("[[${product.summary}]]", "${product.summary}"),
        BED,
        "3 reviews for ann",
        "3 reviews for bob");
  }

  @Test
  default void aConverterReadsAThreadLocal() {
    eachSeesTheirOwn(
        block("[[${{price}}]]", "<spring:eval expression='price'/>"),
        catalog -> Map.of("price", new Money(12)),
        "12 EUR",
        "12 USD");
  }

  @Test
  default void aJoinFetchLoadsOnlyTheUsersChildren() {
    eachSeesTheirOwn(
        reviewsBlock(),
        catalog -> Map.of("product", catalog.withOwnReviews(1)),
        "ann-eu",
        "bob-eu");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  default void aHibernateFilterHidesOtherUsersChildren(boolean loadedByController) {
    Browser.Model model =
        catalog -> {
          catalog.showOnlyOwnReviews();
          Product product = catalog.product(1);
          if (loadedByController) {
            Hibernate.initialize(product.getReviews());
          }
          return Map.of("product", product);
        };

    eachSeesTheirOwn(reviewsBlock(), model, "ann-eu", "bob-eu");
  }

  @Test
  default void theControllerSetsATransientFlagOnEachChild() {
    String view =
        block(
            "<th:block th:each='r : ${product.reviews}'>[[${r.mine}]] </th:block>",
            "<c:forEach var='r' items='${product.reviews}'>${r.mine} </c:forEach>");

    eachSeesTheirOwn(
        view,
        catalog -> Map.of("product", catalog.withMarkedReviews(1)),
        "true false false",
        "false true false");
  }

  @Test
  default void anAuthorIsComparedWithTheUser() {
    String view =
        block(
            "<th:block th:each='r : ${product.reviews}'>[[${r.author == me}]] </th:block>",
            "<c:forEach var='r' items='${product.reviews}'>${r.author == me} </c:forEach>");

    eachSeesTheirOwn(
        view,
        catalog -> Map.of("product", catalog.product(1), "me", catalog.me()),
        "true false false",
        "false true false");
  }

  @Test
  default void aKeyDoesNotCoverAComputedGetter() {
    eachSeesTheirOwn(
        block("key='${stats.day}'", "[[${stats.label}]]", "${stats.label}"),
        catalog -> Map.of("stats", new Stats()),
        "Monday of ann",
        "Monday of bob");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "vary='user'", "vary='session'"})
  default void aSessionCartCountsUp(String options) {
    String view = block(options, "[[${@cart.count()}]]", "${cart.count()}");
    Browser ann = twins().signIn("ann");

    for (int items = 0; items <= 3; items++) {
      cachedAs(ann, view, Integer.toString(items));
      ann.open("/cart/add");
    }
    twins().signIn("bob").get(view).shows("0");
    assertThat(Warnings.take()).noneMatch(warning -> warning.contains("ignore=\"cart"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"cart", "@cart", "scopedTarget.cart"})
  default void ignoringAScopedBeanDoesNotShareIt(String name) {
    String view = block("ignore='" + name + "'", "[[${@cart.count()}]]", "${cart.count()}");
    Browser ann = twins().signIn("ann").open("/cart/add");

    ann.get(view).shows("1");
    ann.get(view).shows("1");
    twins().signIn("bob").get(view).shows("0");
    ann.open("/cart/add").get(view).shows("2");
  }

  @Test
  default void aSkippedGetterReadsTheLoggingContext() {
    eachSeesTheirOwn(
        block("[[${product.brand.welcome}]]", "${product.brand.welcome}"),
        BED,
        twins().guest().header("X-Nickname", "Annie"),
        "Holm welcomes Annie",
        twins().guest().header("X-Nickname", "Bobby"),
        "Holm welcomes Bobby");
  }
}
