package dev.dollhouse.scenarios.blocks;

import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.models.Review;
import dev.dollhouse.scenarios.site.Controller;
import dev.dollhouse.scenarios.site.OnSite;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Purges by tag, name, pattern and model. */
interface PurgeScenarios extends OnSite {
  @ParameterizedTest
  @CsvSource({
    "catalog, menu offers",
    "CATALOG, menu offers",
    "navigation, menu",
    "shelf/7, shelf",
    "offers, offers"
  })
  default void aTagOrANamePurgesItsBlocksAndNoOthers(String tag, String blocks) {
    storeTaggedBlocks();

    cache().invalidate(tag);

    guest().get("purges/tagged").rendered(blocks.split(" ", -1));
    guest().get("purges/tagged").wasHit();
  }

  @ParameterizedTest
  @CsvSource({"shelf/*, shelf", "Nav*, menu", "*log, menu offers", "*, menu offers shelf"})
  default void aPatternPurgesTheBlocksWhoseTagsMatch(String pattern, String blocks) {
    storeTaggedBlocks();

    cache().invalidateMatching(pattern);

    guest().get("purges/tagged").rendered(blocks.split(" ", -1));
    guest().get("purges/tagged").wasHit();
  }

  @Test
  default void aComputedTagFollowsItsVariable() {
    storeTaggedBlocks();
    guest().get("purges/tagged", Map.of("shelfTag", "shelf/8")).rendered("shelf");

    cache().invalidate("shelf/8");

    guest().get("purges/tagged").rendered("shelf");
  }

  @Test
  default void partOfATagPurgesNothing() {
    storeTaggedBlocks();

    cache().invalidate("cat", "shelf/70", "shelf/*");
    cache().invalidateMatching("cat.log");

    guest().get("purges/tagged").wasHit();
  }

  @Test
  default void clearPurgesEverything() {
    storeTaggedBlocks();

    cache().clear();

    guest().get("purges/tagged").rendered("menu", "offers", "shelf");
  }

  @Test
  default void aPurgeReachesEveryUsersEntry() {
    user("ann").get("vary/user").shows("render 1");
    user("ben").get("vary/user").shows("render 2");

    cache().invalidate("per-user");

    user("ann").get("vary/user").shows("render 3");
    user("ben").get("vary/user").shows("render 4");
  }

  @Test
  default void purgingAReviewRendersItAndWhatSurroundsItButNoSibling() {
    guest()
        .get("purges/catalog", catalog(new Review(11, 1, "Soft")))
        .shows("Bed:Soft,Wide,;Cot:Tiny,;");

    var edited = new Review(11, 2, "Hard");
    cache().invalidate(edited);

    guest()
        .get("purges/catalog", catalog(edited))
        .shows("Bed:Hard,Wide,;Cot:Tiny,;")
        .rendered("list product/1", "card product/1", "review review/11")
        .hadHits(2);
    guest().get("purges/catalog").wasHit().hadHits(1);
  }

  @Test
  default void aModelThatIsOnlyReadIsATag() {
    guest().get("purges/read", Map.of("product", new Product(1, 1, "Bed"))).shows("Bed");
    guest().get("purges/read", Map.of("product", new Product(1, 1, "Bunk"))).shows("Bed");

    cache().invalidate("Product/1");

    guest().get("purges/read").shows("Bunk");
  }

  @Test
  default void aRowPurgedBetweenTheControllerAndTheViewIsNotServedAgain() {
    var row = new AtomicReference<>(new Product(1, 1, "Old"));
    Controller overtaken =
        request -> {
          Product loaded = row.get();
          CompletableFuture.runAsync(
                  () -> {
                    row.set(new Product(1, 1, "New"));
                    cache().invalidate(row.get());
                  })
              .join();
          return Map.of("product", loaded);
        };
    guest().get("purges/read", overtaken).shows("Old");

    guest().get("purges/read", request -> Map.of("product", row.get())).shows("New");
    guest().get("purges/read").shows("New").wasHit();
  }

  @Test
  default void aPurgeDuringARenderHolds() {
    probe().onRender(render -> CompletableFuture.runAsync(cache()::clear).join());
    guest().get("render").shows("render 1");
    probe().mendRenders();

    guest().get("render").shows("render 2");
    guest().get("render").shows("render 2");
  }

  private void storeTaggedBlocks() {
    guest().get("purges/tagged", Map.of("shelfTag", "shelf/7")).rendered("menu", "offers", "shelf");
  }

  private static Map<String, ?> catalog(Review first) {
    var bed = new Product(1, 1, "Bed", first, new Review(12, 1, "Wide"));
    var cot = new Product(2, 1, "Cot", new Review(21, 1, "Tiny"));
    return Map.of("products", List.of(bed, cot));
  }
}
