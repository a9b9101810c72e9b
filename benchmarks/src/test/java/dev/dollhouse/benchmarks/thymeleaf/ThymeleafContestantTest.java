package dev.dollhouse.benchmarks.thymeleaf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.dollhouse.benchmarks.catalog.Alphabet;
import dev.dollhouse.benchmarks.catalog.Catalog;
import dev.dollhouse.benchmarks.catalog.ModelKind;
import dev.dollhouse.benchmarks.catalog.Style;
import dev.dollhouse.benchmarks.contest.Referee;
import dev.dollhouse.benchmarks.contest.Shop;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ThymeleafContestantTest {
  private static final Catalog SMALL = new Catalog(3, 560, Alphabet.ASCII, ModelKind.KEYED);

  @ParameterizedTest
  @EnumSource
  void givesTheUncachedPageOnHitsAndMisses(ThymeleafContestant contestant) {
    for (Language language : Language.values()) {
      for (ModelKind model : ModelKind.values()) {
        Catalog catalog = new Catalog(3, 560, Alphabet.NON_ASCII, model, Style.TYPICAL);
        assertThatCode(() -> check(contestant, language, catalog))
            .as("%s with %s", model, language)
            .doesNotThrowAnyException();
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LOOP", "BLOCKS", "INCLUDED", "BY_HAND"})
  void givesTheUncachedPageOfShortRows(ThymeleafContestant contestant) {
    for (Language language : Language.values()) {
      for (ModelKind model : ModelKind.values()) {
        Catalog catalog = new Catalog(3, 560, Alphabet.ASCII, model, Style.ROWS);

        assertThatCode(() -> check(contestant, language, catalog))
            .as("%s with %s", model, language)
            .doesNotThrowAnyException();
      }
    }
  }

  @Test
  void aTypicalCardFormatsValuesAndOmitsTheLongText() throws Exception {
    String page =
        ThymeleafPages.first(new Catalog(1, 560, Alphabet.ASCII, ModelKind.BEAN, Style.TYPICAL));

    assertThat(page)
        .contains("/products/1", "HOLM &amp; SONS", "<b>20.36</b>", "Reviewed by 3 customers")
        .hasSizeLessThan(2000);
  }

  @Test
  void theDefaultPageHasAbout57Kilobytes() throws Exception {
    Catalog catalog = new Catalog(100, 560, Alphabet.ASCII, ModelKind.KEYED);
    assertThat(ThymeleafPages.first(catalog).length()).isBetween(56_000, 58_000);
  }

  @Test
  void theRefereeRefusesAStalePage() throws Exception {
    Referee referee = referee(ThymeleafContestant.BY_HAND, Language.SPEL, SMALL);
    try (Shop blindToEdits = new ThymeleafShop(ThymeleafContestant.DIALECT, Language.SPEL, SMALL)) {
      var unused = blindToEdits.newVisitor().request(SMALL.page(0));
      assertThatIllegalStateException()
          .isThrownBy(() -> referee.checkMisses(blindToEdits))
          .withMessageContaining("differs from uncached");
    }
  }

  @Test
  void theRefereeRefusesACacheThatNeverHits() throws Exception {
    Referee referee = referee(ThymeleafContestant.BY_HAND, Language.SPEL, SMALL);
    try (Shop uncached = new ThymeleafShop(ThymeleafContestant.UNCACHED, Language.SPEL, SMALL)) {
      assertThatIllegalStateException()
          .isThrownBy(() -> referee.checkHits(uncached))
          .withMessageContaining("3 cards rendered instead of 0");
    }
  }

  private static Referee referee(ThymeleafContestant contestant, Language language, Catalog catalog)
      throws Exception {
    try (Shop uncached = new ThymeleafShop(contestant.uncached(), language, catalog)) {
      return new Referee(contestant, catalog, uncached);
    }
  }

  private static void check(ThymeleafContestant contestant, Language language, Catalog catalog)
      throws Exception {
    Referee referee = referee(contestant, language, catalog);
    try (Shop shop = new ThymeleafShop(contestant, language, catalog)) {
      referee.checkHits(shop);
      if (contestant.seesEdits()) {
        referee.checkMisses(shop);
      }
    }
  }
}
