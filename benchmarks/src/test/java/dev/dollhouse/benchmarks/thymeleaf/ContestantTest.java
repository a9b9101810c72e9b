package dev.dollhouse.benchmarks.thymeleaf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.dollhouse.benchmarks.catalog.Alphabet;
import dev.dollhouse.benchmarks.catalog.Catalog;
import dev.dollhouse.benchmarks.catalog.ModelKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ContestantTest {
  private static final Catalog SMALL = new Catalog(3, 560, Alphabet.ASCII, ModelKind.KEYED);

  @ParameterizedTest
  @EnumSource
  void givesTheUncachedPageOnHitsAndMisses(Contestant contestant) {
    for (Language language : Language.values()) {
      for (ModelKind model : ModelKind.values()) {
        Catalog catalog = new Catalog(3, 560, Alphabet.NON_ASCII, model);
        assertThatCode(() -> check(contestant, language, catalog))
            .as("%s with %s", model, language)
            .doesNotThrowAnyException();
      }
    }
  }

  @Test
  void theDefaultPageHasAbout57Kilobytes() throws Exception {
    Catalog catalog = new Catalog(100, 560, Alphabet.ASCII, ModelKind.KEYED);
    Visitor visitor = new Visitor(Language.SPEL);
    try (Shop shop = new Shop(Contestant.UNCACHED, Language.SPEL, catalog)) {
      shop.serve(visitor, catalog.page(0));
    }
    assertThat(visitor.body().text().length()).isBetween(56_000, 58_000);
  }

  @Test
  void theRefereeRefusesAStalePage() throws Exception {
    Referee referee = new Referee(Contestant.DIALECT, Language.SPEL, SMALL);
    try (Shop blindToEdits = new Shop(Contestant.DIALECT_OUTER, Language.SPEL, SMALL)) {
      referee.checkHits(blindToEdits);
      assertThatIllegalStateException()
          .isThrownBy(() -> referee.checkMisses(blindToEdits))
          .withMessageContaining("differs from uncached");
    }
  }

  @Test
  void theRefereeRefusesACacheThatNeverHits() {
    Referee referee = new Referee(Contestant.BY_HAND, Language.SPEL, SMALL);
    try (Shop uncached = new Shop(Contestant.UNCACHED, Language.SPEL, SMALL)) {
      assertThatIllegalStateException()
          .isThrownBy(() -> referee.checkHits(uncached))
          .withMessageContaining("3 cards rendered instead of 0");
    }
  }

  private static void check(Contestant contestant, Language language, Catalog catalog)
      throws Exception {
    Referee referee = new Referee(contestant, language, catalog);
    try (Shop shop = new Shop(contestant, language, catalog)) {
      referee.checkHits(shop);
      if (contestant.seesEdits()) {
        referee.checkMisses(shop);
      }
    }
  }
}
