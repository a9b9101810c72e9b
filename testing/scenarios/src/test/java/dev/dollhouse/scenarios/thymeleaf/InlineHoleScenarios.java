package dev.dollhouse.scenarios.thymeleaf;

import dev.dollhouse.scenarios.models.Profile;
import dev.dollhouse.scenarios.site.OnSite;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only Thymeleaf's holes have, being written in place among the template's variables. */
public interface InlineHoleScenarios extends OnSite {
  @ParameterizedTest
  @ValueSource(strings = {"unpassed-local", "unpassed-item", "unpassed-in-include"})
  default void readingAVariableOfTheBlockWithoutPassingItIsAnError(String template) {
    for (int visit = 0; visit < 2; visit++) {
      guest().get("holes/" + template, Map.of("prices", List.of(5))).failedWith("price", "th:with");
    }
  }

  @Test
  default void aVariableOfTheRequestDoesNotStandInForAnUnpassedOne() {
    for (int visit = 0; visit < 2; visit++) {
      guest().get("holes/unpassed-local", Map.of("price", 9)).failedWith("price", "th:with");
    }
  }

  @Test
  default void theAttributeFormMakesItsWholeElementAHole() {
    user("ann").get("holes/element").shows("<b class=\"size-2\">ann</b>").wasMiss();

    user("ben").get("holes/element").shows("<b class=\"size-2\">ben</b>").wasHit();
  }

  @Test
  default void aHoleSeesALocalFromOutsideItsBlock() {
    user("ann").get("holes/outer-local").shows("Hello ann").wasMiss();

    user("ben").get("holes/outer-local").shows("Hello ben").wasHit();
  }

  @Test
  default void aHoleSeesTheSelectionFromOutsideItsBlock() {
    guest()
        .get("holes/selection", Map.of("account", new Profile("ann", "basic")))
        .shows("Hello ann");

    guest()
        .get("holes/selection", Map.of("account", new Profile("ben", "basic")))
        .shows("Hello ben")
        .wasHit();
  }
}
