package dev.dollhouse.benchmarks.jsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.dollhouse.benchmarks.catalog.Alphabet;
import dev.dollhouse.benchmarks.catalog.Catalog;
import dev.dollhouse.benchmarks.catalog.ModelKind;
import dev.dollhouse.benchmarks.catalog.Style;
import dev.dollhouse.benchmarks.contest.Referee;
import dev.dollhouse.benchmarks.contest.Shop;
import dev.dollhouse.benchmarks.thymeleaf.Language;
import dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant;
import dev.dollhouse.benchmarks.thymeleaf.ThymeleafPages;
import dev.dollhouse.benchmarks.thymeleaf.ThymeleafShop;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JspContestantTest {
  private static final Catalog SMALL = new Catalog(3, 560, Alphabet.ASCII, ModelKind.KEYED);

  private static Shop uncached;

  @BeforeAll
  static void open() {
    uncached = new JspShop(JspContestant.UNCACHED, SMALL);
  }

  @AfterAll
  static void close() {
    uncached.close();
  }

  @ParameterizedTest
  @EnumSource
  void givesTheUncachedPageOnHitsAndMisses(JspContestant contestant) {
    for (ModelKind model : ModelKind.values()) {
      Catalog catalog = new Catalog(3, 560, Alphabet.NON_ASCII, model);
      assertThatCode(() -> check(contestant, catalog)).as("%s", model).doesNotThrowAnyException();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LOOP", "BLOCKS", "OSCACHE", "BY_HAND"})
  void givesThymeleafsPageOfTypicalCards(JspContestant contestant) throws Exception {
    for (ModelKind model : ModelKind.values()) {
      Catalog catalog = new Catalog(3, 560, Alphabet.ASCII, model, Style.TYPICAL);
      try (Shop thymeleaf =
          new ThymeleafShop(ThymeleafContestant.UNCACHED, Language.SPEL, catalog)) {
        assertThatCode(() -> check(contestant, catalog, thymeleaf))
            .as("%s", model)
            .doesNotThrowAnyException();
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void givesThymeleafsPageOfShortRows(JspContestant contestant) throws Exception {
    Catalog catalog = new Catalog(3, 560, Alphabet.ASCII, ModelKind.BEAN, Style.ROWS);
    try (Shop thymeleaf = new ThymeleafShop(ThymeleafContestant.UNCACHED, Language.SPEL, catalog)) {
      assertThat(ThymeleafPages.first(catalog)).contains("Only 2 left").doesNotContain("<q>");
      assertThatCode(() -> check(contestant, catalog, thymeleaf)).doesNotThrowAnyException();
    }
  }

  @Test
  void thePeerHoldsTheLargestPage() {
    Catalog catalog = new Catalog(1000, 560, Alphabet.ASCII, ModelKind.KEYED);
    assertThatCode(() -> check(JspContestant.OSCACHE, catalog)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @EnumSource
  void thePageIsTheOneThatThymeleafRenders(Alphabet alphabet) throws Exception {
    Catalog catalog = new Catalog(3, 560, alphabet, ModelKind.KEYED);
    assertThat(uncached.newVisitor().request(catalog.page(0)).text())
        .isEqualTo(ThymeleafPages.first(catalog));
  }

  @Test
  void theRefereeRefusesACacheThatNeverHits() throws Exception {
    Referee referee = new Referee(JspContestant.OSCACHE, SMALL, uncached);
    try (Shop neverHits = new JspShop(JspContestant.UNCACHED, SMALL)) {
      assertThatIllegalStateException()
          .isThrownBy(() -> referee.checkHits(neverHits))
          .withMessageContaining("3 cards rendered instead of 0");
    }
  }

  private static void check(JspContestant contestant, Catalog catalog) throws Exception {
    check(contestant, catalog, uncached);
  }

  private static void check(JspContestant contestant, Catalog catalog, Shop expected)
      throws Exception {
    Referee referee = new Referee(contestant, catalog, expected);
    try (Shop shop = new JspShop(contestant, catalog)) {
      referee.checkHits(shop);
      if (contestant.seesEdits()) {
        referee.checkMisses(shop);
      }
    }
  }
}
