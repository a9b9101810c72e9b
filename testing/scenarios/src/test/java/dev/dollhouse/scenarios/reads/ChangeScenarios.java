package dev.dollhouse.scenarios.reads;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.dollhouse.scenarios.reads.shop.Product;
import dev.dollhouse.scenarios.reads.shop.Review;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.data.projection.SpelAwareProxyProjectionFactory;

/** A change shows at once if the block read it, and costs no hit if it did not. */
interface ChangeScenarios extends OnTwins {
  /** A Spring Data projection. */
  interface Summary {
    String getName();
  }

  /** A plain bean with a counter. */
  final class Post {
    private int views;

    public String getTitle() {
      return "News";
    }

    public int getViews() {
      return views;
    }

    Post viewed() {
      views++;
      return this;
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "vary='user'"})
  default void aProfileEditShows(String options) {
    String view =
        block(
            options,
            "<b sec:authentication='principal.displayName'></b>",
            "<b>${pageContext.request.userPrincipal.principal.displayName}</b>");
    Browser ann = twins().signIn("ann");

    cachedAs(ann, view, "<b>ann</b>");
    cachedAs(ann.open("/profile?name=Annie"), view, "<b>Annie</b>");
  }

  @Test
  default void anEditShowsThroughAProjection() {
    var projections = new SpelAwareProxyProjectionFactory();

    showsARename(
        block("[[${row.name}]]", "${row.name}"),
        catalog ->
            Map.of(
                "row",
                projections.createProjection(
                    Summary.class, Map.of("name", catalog.product(1).getName()))));
  }

  @Test
  default void anEditShowsThroughAJsonNode() {
    var json = new ObjectMapper();

    showsARename(
        block("[[${row.get('name').asText()}]]", "${row.get('name').asText()}"),
        catalog ->
            Map.of("row", json.createObjectNode().put("name", catalog.product(1).getName())));
  }

  @Test
  default void aNewSettingShows() {
    String view = block("[[${@settings.banner}]]", "${settings.banner}");

    cachedAs(twins().guest(), view, "Welcome");
    twins().setBanner("Sale");
    cachedAs(twins().guest(), view, "Sale");
  }

  @Test
  default void anEditedMessageShows() throws IOException {
    String view = block("[[#{hello}]]", "<spring:message code='hello'/>");

    cachedAs(twins().guest(), view, "Hello");
    twins().editMessages("Hello", "Howdy");
    cachedAs(twins().guest(), view, "Howdy");
  }

  /** Moves the request to another time zone. */
  final class Zones {
    public String use(String zone) {
      LocaleContextHolder.setTimeZone(TimeZone.getTimeZone(zone));
      return "";
    }
  }

  @Test
  default void theTimeZoneChangesBetweenTwoBlocks() {
    String view =
        page(
            "<th:block th:each='zone : ${trip}'>[[${zones.use(zone)}]]<cache:fragment ttl='1h'>[[${{noon}}]] </cache:fragment></th:block>",
            "<c:forEach var='zone' items='${trip}'>${zones.use(zone)}<cache:fragment ttl='1h'><spring:eval expression='noon'/> </cache:fragment></c:forEach>");
    Function<List<String>, Browser.Model> trip =
        stops ->
            catalog ->
                Map.of(
                    "zones",
                    new Zones(),
                    "trip",
                    stops,
                    "noon",
                    Instant.parse("2030-03-01T12:00:00Z"));

    cachedAs(
        twins().guest(), view, trip.apply(List.of("Asia/Tokyo", "Europe/Paris")), "21:00 13:00");
    twins().guest().get(view, trip.apply(List.of("Asia/Tokyo"))).shows("21:00").wasHit();
  }

  @Test
  default void aBeansCounterThatIsNotPrintedCostsNoHit() {
    String view = block("[[${post.title}]]", "${post.title}");
    var post = new Post();

    cachedAs(twins().guest(), view, catalog -> Map.of("post", post.viewed()), "News");
  }

  @Test
  default void anEntitysUnsavedCounterThatIsNotPrintedCostsNoHit() {
    String view = block("[[${product.name}]]", "${product.name}");
    Browser.Model counted =
        catalog -> {
          Product product = catalog.product(1);
          product.countView();
          return Map.of("product", product);
        };

    twins().guest().get(view, BED).shows("Bed");
    twins().guest().get(view, counted).shows("Bed").wasHit();
  }

  @Test
  default void aNewPriceLeavesTheBlocksOfTheReviewsCached() {
    String view =
        page(
            "<i th:each='r : ${reviews}' cache:ttl='1h'>[[${r.text}]]</i>",
            "<cache:each var='r' items='${reviews}' ttl='1h'><i>${r.text}</i></cache:each>");
    Browser.Model model = catalog -> Map.of("reviews", catalog.reviews());
    cachedAs(twins().guest(), view, model, "<i>ann-eu</i><i>bob-eu</i><i>guest-eu</i>");

    twins().edit(session -> session.find(Product.class, 1L).setPrice(14));
    twins().guest().get(view, model).hadHits(3);

    twins().edit(session -> session.find(Review.class, 2L).setText("Fine"));
    twins().guest().get(view, model).shows("<i>ann-eu</i><i>Fine</i><i>guest-eu</i>").hadHits(2);
  }

  @Test
  default void aBlockThatUsesNoLocaleHasOneEntryForAllLanguages() {
    String view = block("[[${product.name}]]", "${product.name}");

    speaker("en").get(view, BED).shows("Bed");
    speaker("de").get(view, BED).shows("Bed").wasHit();
  }

  @Test
  default void aMessageHasAnEntryForEachLanguage() {
    eachSeesTheirOwn(
        block("[[#{bye}]]", "<spring:message code='bye'/>"),
        BED,
        speaker("en"),
        "Bye",
        speaker("de"),
        "Ade");
  }

  @Test
  default void aFormattedNumberHasAnEntryForEachLanguage() {
    String view =
        block(
            "[[${#numbers.formatDecimal(product.price, 1, 2)}]]",
            "<fmt:formatNumber value='${product.price}' minFractionDigits='2'/>");

    eachSeesTheirOwn(view, BED, speaker("en"), "12.00", speaker("de"), "12,00");
  }

  private Browser speaker(String language) {
    return twins().guest().header("Accept-Language", language);
  }

  private void showsARename(String view, Browser.Model model) {
    Browser ann = twins().signIn("ann");
    cachedAs(ann, view, model, "Bed");
    twins().signIn("bob").get(view, model).shows("Bed");

    twins().edit(session -> session.find(Product.class, 1L).setName("Bunk"));

    cachedAs(ann, view, model, "Bunk");
    twins().guest().get(view, model).shows("Bunk").wasHit();
  }
}
