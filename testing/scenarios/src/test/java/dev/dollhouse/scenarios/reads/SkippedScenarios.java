package dev.dollhouse.scenarios.reads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.CacheKeyed;
import dev.dollhouse.scenarios.reads.shop.Brand;
import dev.dollhouse.scenarios.reads.shop.Calls;
import dev.dollhouse.scenarios.reads.shop.Review;
import dev.dollhouse.scenarios.site.Warnings;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The reads that a hit does not repeat. */
interface SkippedScenarios extends OnTwins {
  /** A model that counts the calls of its getter. */
  final class Article implements CacheKeyed {
    private final int version;

    Article(int version) {
      this.version = version;
    }

    @Override
    public Object cacheId() {
      return 1;
    }

    @Override
    public Object cacheVersion() {
      return version;
    }

    public String getTitle() {
      return Calls.count("title", "Edition " + version);
    }
  }

  @Test
  default void aHitCallsNoGetterOfACacheKeyedModel() {
    String view = block("[[${article.title}]]", "${article.title}");

    cachedAs(twins().guest(), view, catalog -> Map.of("article", new Article(1)), "Edition 1")
        .called("title", 0);
    twins()
        .guest()
        .get(view, catalog -> Map.of("article", new Article(2)))
        .shows("Edition 2")
        .called("title", 1);
  }

  /** A class that the settings register as a model. */
  final class Poster {
    private final int version;

    Poster(int version) {
      this.version = version;
    }

    int version() {
      return version;
    }

    public String getTitle() {
      return Calls.count("title", "Print " + version);
    }
  }

  @Test
  default void aHitCallsNoGetterOfARegisteredModel() {
    String view = block("[[${poster.title}]]", "${poster.title}");

    cachedAs(twins().guest(), view, catalog -> Map.of("poster", new Poster(1)), "Print 1")
        .called("title", 0);
    twins()
        .guest()
        .get(view, catalog -> Map.of("poster", new Poster(2)))
        .shows("Print 2")
        .called("title", 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Instant", "LocalDateTime"})
  default void theClockLagsUntilTheEntryEnds(String type) {
    lagsForAnHour(block("[[${T(java.time." + type + ").now()}]]", "${" + type + ".now()}"));
  }

  @Test
  default void aHitSkipsWhatTheSettingsIgnore() {
    String view =
        block(
            "[[${@slogans.today()}]]: [[${@settings.banner}]]",
            "${slogans.today()}: ${settings.banner}");

    cachedAs(twins().signIn("ann"), view, "Sleep well: Welcome")
        .called("slogan", 0)
        .called("banner", 1);
    twins().signIn("bob").get(view).wasHit().called("slogan", 0);
  }

  @Test
  default void aHitSkipsAnIgnoredVariable() {
    String view = block("ignore='shelf'", "[[${shelf.notes()}]]", "${shelf.notes()}");

    cachedAs(twins().guest(), view, catalog -> Map.of("shelf", catalog), "acme in eu")
        .called("notes", 0)
        .ranNoSql();
  }

  @ParameterizedTest
  @ValueSource(strings = {"catalog", "@catalog"})
  default void aHitSkipsAnIgnoredBeanAndRepeatsTheOthers(String name) {
    String view =
        block(
            "ignore='" + name + "'",
            "[[${@catalog.notes()}]]: [[${@settings.banner}]]",
            "${catalog.notes()}: ${settings.banner}");

    cachedAs(twins().signIn("ann"), view, "acme in eu: Welcome")
        .called("notes", 0)
        .called("banner", 1)
        .ranNoSql();
    twins().signIn("bob").get(view).wasHit().called("notes", 0);
    Warnings.assertNone();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Ctx", "dev.dollhouse.scenarios.reads.shop.Ctx"})
  default void aHitSkipsAnIgnoredClass(String name) {
    String view = block("ignore='" + name + "'", "[[${" + CTX + ".motto()}]]", "${Ctx.motto()}");

    cachedAs(twins().signIn("ann"), view, "Built to last").called("motto", 0);
    twins().signIn("bob").get(view).wasHit().called("motto", 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"user,role", "session"})
  default void aPersonalCallRunsOnceInItsLifetimeForEachUser(String vary) {
    String view = block("vary='" + vary + "'", "[[${@auth.advice()}]]", "${auth.advice()}");
    Browser ann = twins().signIn("ann");

    ann.get(view).shows("Picked for ann").called("advice", 1);
    twins().signIn("bob").get(view).shows("Picked for bob").called("advice", 1);
    twins().advance(Duration.ofMinutes(30));
    ann.get(view).wasHit().called("advice", 0);
    twins().advance(Duration.ofMinutes(31));
    ann.get(view).called("advice", 1);
    ann.get(view).wasHit().called("advice", 0);
  }

  @Test
  default void aHitLoadsNoCollection() {
    String view = reviewsBlock();

    cachedAs(twins().signIn("ann"), view, BED, "ann-eu bob-eu guest-eu").ranNoSql();
    twins().signIn("bob").get(view, BED).wasHit().ranNoSql();
    twins().edit(session -> session.find(Review.class, 2L).setText("Fine"));
    cachedAs(twins().guest(), view, BED, "ann-eu Fine guest-eu").ranNoSql();
  }

  @Test
  default void cardsThatShareABrandAllHitOnTheSecondVisit() {
    String view =
        page(
            "<i th:each='p : ${products}' cache:ttl='1h'>[[${p.brand.name}]]</i>",
            "<cache:each var='p' items='${products}' ttl='1h'><i>${p.brand.name}</i></cache:each>");

    showsTheSharedBrand(view);
  }

  @Test
  default void blocksThatShareABrandAllHitOnTheSecondVisit() {
    String view =
        page(
            "<th:block th:each='p : ${products}'><i cache:ttl='1h'>[[${p.brand.name}]]</i></th:block>",
            "<c:forEach var='p' items='${products}'><cache:fragment ttl='1h'><i>${p.brand.name}</i></cache:fragment></c:forEach>");

    showsTheSharedBrand(view);
  }

  @Test
  default void keyingDoesNotLoadAWrappedLazyCollection() {
    String view = block("[[${reviews != null}]]", "${reviews != null}");
    Browser.Model model =
        catalog -> Map.of("reviews", Collections.unmodifiableList(catalog.product(1).getReviews()));

    twins().guest().get(view, model).shows("true").ranNoSql();
    twins().guest().get(view, model).wasHit().ranNoSql();
  }

  @Test
  default void aWrappedLazyCollectionIsLoadedNoMoreThanWithoutTheCache() {
    String view =
        block(
            "<th:block th:each='r : ${reviews}'>[[${r.text}]] </th:block>",
            "<c:forEach var='r' items='${reviews}'>${r.text} </c:forEach>");
    Browser.Model model =
        catalog -> Map.of("reviews", Collections.unmodifiableList(catalog.product(1).getReviews()));

    Reply hit = cachedAs(twins().guest(), view, model, "ann-eu bob-eu guest-eu");

    assertThat(hit.cached().statements()).isLessThanOrEqualTo(hit.uncached().statements());
    twins().edit(session -> session.find(Review.class, 2L).setText("Fine"));
    twins().guest().get(view, model).shows("ann-eu Fine guest-eu");
  }

  private void showsTheSharedBrand(String view) {
    Browser.Model model = catalog -> Map.of("products", catalog.products());

    cachedAs(twins().guest(), view, model, "<i>Holm</i>".repeat(3)).hadHits(3).ranNoSql();
    twins().edit(session -> session.find(Brand.class, 1L).setName("Birk"));
    cachedAs(twins().guest(), view, model, "<i>Birk</i>".repeat(3)).hadHits(3).ranNoSql();
  }
}
