package dev.dollhouse.scenarios.generated;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.scenarios.site.FakeClock;
import dev.dollhouse.scenarios.site.Warnings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import org.thymeleaf.exceptions.TemplateEngineException;

/** Checks on generated templates that adding cache markup changes no byte of any page. */
class SameOutputTest {
  private static final int VISITS = 30;

  @Property(tries = 100, seed = "20300301", edgeCases = EdgeCasesMode.NONE)
  @StatisticsReport(StatisticsReport.StatisticsReportMode.OFF)
  void cachedOutputEqualsPlainOutput(
      @ForAll Renderer.Language language,
      @ForAll("choices") List<Integer> templateChoices,
      @ForAll("choices") List<Integer> historyChoices)
      throws Exception {
    Map<String, Markup> templates =
        Templates.generate(new Choices(templateChoices), Scope.ofPage(Vocabulary.VARIABLES));
    var choices = new Choices(historyChoices);
    var clock = new FakeClock();
    var history = new ArrayList<String>();

    try (FragmentCache cache =
        FragmentCache.builder().release("generated").clock(clock).roles("admin").build()) {
      var shop = new Shop(cache, clock);
      Renderer plain = Renderer.plain(language, templates);
      Renderer cached = Renderer.cached(language, templates, cache);
      for (int i = 0; i < VISITS; i++) {
        if (choices.oneIn(4)) {
          history.add(shop.change(choices));
        }
        Visit visit = Visit.choose(choices);
        history.add(visit.toString());
        String expected = plain.render(visit, shop.model(visit.user()));

        assertThat(cached.render(visit, shop.model(visit.user())))
            .as(() -> describe(templates, history))
            .isEqualTo(expected);
      }
      requireAFairShareOfHits(cached);
    } catch (TemplateEngineException e) {
      throw new AssertionError(describe(templates, history), e);
    } finally {
      Warnings.take();
    }
  }

  @Provide
  Arbitrary<List<Integer>> choices() {
    return Arbitraries.integers()
        .between(0, 9999)
        .withDistribution(RandomDistribution.uniform())
        .list()
        .ofMaxSize(800)
        .withSizeDistribution(RandomDistribution.uniform());
  }

  private static void requireAFairShareOfHits(Renderer cached) {
    for (int lookup = 0; lookup < cached.hits() + cached.misses(); lookup++) {
      Statistics.collect(lookup < cached.hits() ? "hit" : "miss");
    }
    Statistics.coverage(lookups -> lookups.check("hit").percentage(share -> share > 40));
  }

  private static String describe(Map<String, Markup> templates, List<String> history) {
    var text = new StringBuilder();
    templates.forEach((name, source) -> text.append("\n" + name + ": " + source.cached()));
    return text + "\nafter " + history;
  }
}
