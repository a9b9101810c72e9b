package dev.dollhouse.scenarios.findings;

import dev.dollhouse.scenarios.models.Product;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Entries that take memory and save nothing. */
interface WasteScenarios extends InDevMode {
  @Test
  default void aMenuKeyedByModelsThatItDoesNotShow() {
    browse(
        blockPage(key("section", "product"), "[[${section.name}]]"),
        n -> "/" + n,
        n -> Map.of("section", Shelves.product(100 + n % 2), "product", Shelves.product(n)));

    assertOnly("same-content", "12 keys hold only 2 different outputs. `product` makes");
  }

  @Test
  default void aMenuForEachUserThatDiffersOnlyByRole() {
    String view = blockPage("vary=\"user\"", adminCheck());

    for (int n = 0; n < 10; n++) {
      user("user" + n, n % 2 == 0 ? "admin" : "editor").get(view).succeeded();
    }

    assertOnly("same-content", "`user` makes");
  }

  @ParameterizedTest
  @ValueSource(strings = {"model", "record"})
  default void aCardForEachUserAndProduct(String shape) {
    String view = page(cards("vary=\"user\"", "[[${p.name}]] " + userName()));

    for (String name : List.of("ann", "ben", "cat")) {
      user(name)
          .get(view, Map.of("items", Shelves.page(1, id -> Shelves.shaped(shape, id))))
          .succeeded();
    }

    assertOnly("key-product", "`user` (3 values)", "`p` (5 values)", "15 keys");
  }

  @Test
  default void aTtlThatEndsBeforeTheNextVisit() {
    browse(
        blockPage("", "News"),
        n -> "",
        n -> {
          clock().advance(Duration.ofHours(2));
          return Map.of();
        });

    assertOnly("never-reused", "12 misses and 0 hits");
  }

  @Test
  default void aVersionThatEveryViewChanges() {
    browse(blockPage("", "[[${p.name}]]"), n -> "", n -> Map.of("p", new Product(1, n, "Tea")));

    assertOnly("never-reused", "0 hits");
  }
}
