package dev.dollhouse.scenarios.blocks;

import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.site.OnSite;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Cached loops, which keep an entry per item. */
interface LoopScenarios extends OnSite {
  Product BED = new Product(1, 1, "Bed");
  Product COT = new Product(2, 1, "Cot");
  Product RUG = new Product(3, 1, "Rug");

  @Test
  default void onlyNewAndEditedItemsRender() {
    guest().get("loops/cards", products(BED, COT)).rendered("card product/1", "card product/2");

    user("ann")
        .get("loops/cards", products(RUG, new Product(2, 2, "Crib"), BED))
        .shows("<b>Rug</b><b>Crib</b><b>Bed</b>")
        .rendered("card product/3", "card product/2")
        .hadHits(1);
  }

  @Test
  default void emptyMissingAndRepeatedItemsRenderAsInAPlainLoop() {
    guest().get("loops/cards", products()).shows("");
    guest().get("loops/cards", Map.of()).shows("");
    guest().get("loops/cards", products(BED, BED)).shows("<b>Bed</b><b>Bed</b>");
    guest().get("loops/cards").shows("<b>Bed</b><b>Bed</b>").wasHit();
  }

  @Test
  default void theStatusStaysRightWhenItemsMove() {
    guest().get("loops/status", products(BED, COT)).shows("1 Bed,2 Cot.");
    guest().get("loops/status", products(COT, BED)).shows("1 Cot,2 Bed.");
    guest().get("loops/status", products(BED)).shows("1 Bed.");

    // The body reads the count and whether it is last, not the size: the first item still hits.
    guest().get("loops/status", products(BED, COT, RUG)).shows("1 Bed,2 Cot,3 Rug.").hadHits(1);
  }

  @Test
  default void aUserReadByOneItemIsNotSharedThroughIt() {
    var model = Map.of("products", List.of(BED, COT), "favourite", "Cot");
    user("ann").get("loops/personal", model).shows("Bed;Cot for ann;");
    user("ben").get("loops/personal").shows("Bed;Cot for ben;");

    user("ben").get("loops/personal").shows("Bed;Cot for ben;").wasHit();
  }

  private static Map<String, ?> products(Product... products) {
    return Map.of("products", List.of(products));
  }
}
