package dev.dollhouse.scenarios.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.models.Customer;
import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.site.OnSite;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Declared keys, and data that could be mistaken for something else. */
interface KeyScenarios extends OnSite {
  @Test
  default void keysThatLookAlikeAreSeparateEntries() {
    Object[][] keys = {
      {"a:b", "c"},
      {"a", "b:c"},
      {"a,b", "c"},
      {"a", "b,c"},
      {"ab", ""},
      {"", "ab"},
      {null, "x"},
      {"null", "x"},
      {"", "x"},
      {1, "x"},
      {"1", "x"},
      {true, "x"},
      {"true", "x"},
      {"it's \"so\"", "x"},
      {"it's \"SO\"", "x"},
      {"${x}", "\n\0"},
      {"é", "x"},
      {"è", "x"},
      {List.of("a", "b"), List.of("c")},
      {List.of("a"), List.of("b", "c")}
    };
    for (int round = 0; round < 2; round++) {
      for (int i = 0; i < keys.length; i++) {
        var model = new HashMap<String, Object>();
        model.put("first", keys[i][0]);
        model.put("second", keys[i][1]);
        guest().get("keys/pair", model).shows("render " + (i + 1));
      }
    }
  }

  @Test
  default void twoBlocksOnOneLineWithOneKeyAreSeparateEntries() {
    guest().get("keys/one-line", Map.of("id", 7)).shows("left|right");

    guest().get("keys/one-line").shows("left|right").wasHit().hadHits(2);
  }

  @Test
  default void twoEditsWithinASecondBothShow() {
    Instant saved = clock().instant();
    for (int edit = 0; edit < 3; edit++) {
      var model = Map.of("item", new Product(1, saved.plusNanos(edit * 1000L), "edit " + edit));
      guest().get("keys/model", model).shows("edit " + edit);
      user("ann").get("keys/model").shows("edit " + edit).wasHit();
    }
  }

  @Test
  default void editsOfAnEntityWithoutAVersionShow() {
    for (String name : List.of("Aa", "BB", "Aa")) { // Equal hash codes.
      guest().get("keys/model", Map.of("item", new Customer(1L, name, "basic"))).shows(name);
      user("ann").get("keys/model").shows(name).wasHit();
    }
  }

  @Test
  default void modelsOfTwoTypesWithOneIdAreSeparateEntries() {
    guest().get("keys/model", Map.of("item", new Product(1, 1, "Bed"))).shows("Bed");
    guest().get("keys/model", Map.of("item", new Customer(1L, "Ann", "basic"))).shows("Ann");

    guest().get("keys/model", Map.of("item", new Product(1, 1, "Bed"))).shows("Bed").wasHit();
  }

  @Test
  default void aListThatIsReorderedOrLosesAMemberShowsAnew() {
    var bed = new Product(1, 1, "Bed");
    var cot = new Product(2, 1, "Cot");
    var rug = new Product(3, 1, "Rug");
    var products = new ArrayList<>(List.of(bed, cot, rug));
    guest().get("keys/list", Map.of("products", products)).shows("Bed;Cot;Rug;");
    guest().get("keys/list").shows("Bed;Cot;Rug;").wasHit();

    Collections.reverse(products);
    guest().get("keys/list").shows("Rug;Cot;Bed;");

    products.remove(1);
    guest().get("keys/list").shows("Rug;Bed;");
    guest().get("keys/list").shows("Rug;Bed;").wasHit();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[[${secret}]]",
        "[(${secret})]",
        "${secret} #{secret} __${secret}__",
        "<b th:text=\"${secret}\">bold</b> & <%= secret %>",
        "<cache:hole>x</cache:hole><!--/* comment */-->",
        "Zoë’s 家 🏠"
      })
  default void dataComesOutAsItWouldUncached(String data) {
    var model = Map.of("data", data, "secret", "evaluated");

    String miss = guest().get("keys/data", model).wasMiss().html();

    assertThat(miss).contains(data).doesNotContain("evaluated");
    assertThat(miss.split("<hr>", -1)).hasSize(3).containsOnly(miss.split("<hr>", -1)[0]);
    guest().get("keys/data").shows(miss).wasHit();
  }
}
