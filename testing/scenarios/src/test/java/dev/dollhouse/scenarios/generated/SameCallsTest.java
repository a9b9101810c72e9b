package dev.dollhouse.scenarios.generated;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.reads.Language;
import dev.dollhouse.scenarios.reads.Reply;
import dev.dollhouse.scenarios.reads.Twins;
import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.testservers.Redis;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checks generated templates that run code: a shop on Spring and Hibernate gives the same bytes and
 * makes the same calls with its cache as without. SpEL and JSP run on two nodes that share a Redis,
 * and the other languages on one node.
 *
 * <p>Shrinking a failure on running servers would take minutes, so the first seeds give the
 * smallest templates instead. {@code -DseedOffset=100} tries other seeds.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SameCallsTest {
  private static final int SEED_OFFSET = Integer.getInteger("seedOffset", 0);
  private static final int VISITS = 10;

  private final Map<Language, Twins> shops = new EnumMap<>(Language.class);
  private Redis redis;

  @BeforeAll
  void startRedis() {
    redis = Redis.start();
  }

  @AfterAll
  void stop() throws Exception {
    for (Twins twins : shops.values()) {
      twins.close();
    }
    redis.close();
    Warnings.take();
  }

  @ParameterizedTest
  @CsvSource({"SPEL, 0, 18", "COMPILED_SPEL, 1000, 9", "OGNL, 2000, 12", "JSP, 3000, 9"})
  void cachedPagesEqualUncachedOnesAndMakeTheSameCalls(Language language, long first, int seeds)
      throws Exception {
    var repeated = new ArrayList<Page>();
    for (int i = 0; i < seeds; i++) {
      Scope scope = Scope.ofPage(Vocabulary.CALLS);
      // A page that starts deeper has fewer levels.
      for (int depth = 2 - 3 * i / seeds; depth > 0; depth--) {
        scope = scope.deeper();
      }
      repeated.addAll(check(language, first + SEED_OFFSET + i, scope));
    }

    // Not all, since a few blocks cannot be stored where they stand.
    assertThat(repeated.stream().filter(page -> page.hits() > 0 && page.misses() == 0).count())
        .as("visits with only hits, of the %d that were made a second time", repeated.size())
        .isGreaterThan(repeated.size() * 4L / 5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"SPEL", "JSP"})
  void aLoopThatReadsAheadKeepsItsCallsInOrderAroundAnUncachedItem(Language language)
      throws Exception {
    Twins twins = shop(language);
    twins.reset();
    String view =
        twins.page(
            language == Language.JSP
                ? "<cache:each var='n' items='${numbers}' if='#{n % 3 != 0}' ttl='1h'>${n}:${auth.next()} </cache:each>"
                : "<i th:each='n : ${numbers}' cache:if='${n % 3 != 0}' cache:ttl='1h'>[[${n}]]:[[${@auth.next()}]]</i>");

    for (int first : List.of(1, 11, 21)) {
      List<Integer> numbers = IntStream.range(first, first + 6).boxed().toList();
      twins.guest().get(0, view, catalog -> Map.of("numbers", numbers)).madeTheSameCalls();
    }
  }

  @Test
  void aLoopWhoseBodyHasThrownMakesNoCallEarly() throws Exception {
    Twins twins = shop(Language.JSP);
    twins.reset();
    String view =
        twins.page(
            "<c:catch><cache:each var='n' items='${numbers}' ttl='1h'>${auth.next()}:${10 % n} </cache:each></c:catch>");
    twins.guest().get(0, view, catalog -> Map.of("numbers", List.of(1, 0)));

    twins.guest().get(0, view, catalog -> Map.of("numbers", List.of(2, 0, 3))).madeTheSameCalls();
  }

  /**
   * Makes each of the seed's visits twice, on two nodes if it has them, and returns the second
   * pages.
   */
  private List<Page> check(Language language, long seed, Scope scope) throws Exception {
    Twins twins = shop(language);
    Choices choices = Choices.seeded(seed);
    String folder = "seed" + seed + "/";
    Map<String, String> templates = generate(language, choices, scope, folder);
    templates.forEach(twins::page);
    var shop = new LiveShop(twins, choices);
    var history = new ArrayList<>(List.of(shop.toString()));
    var repeated = new ArrayList<Page>();
    try {
      for (int i = 0; i < VISITS; i++) {
        if (choices.oneIn(3)) {
          history.add(shop.change(choices));
        }
        String visitor = choices.among(shop.visitors());
        String view = folder + choices.among(Templates.PAGES);
        int node = choices.below(nodes(language));
        history.add(visitor + " gets " + view + " from node " + node);
        shop.browser(visitor).get(node, view, shop::model).madeTheSameCalls();
        twins.settle();
        int next = (node + 1) % nodes(language);
        history.add("the same again from node " + next);
        Reply again = shop.browser(visitor).get(next, view, shop::model).madeTheSameCalls();
        repeated.add(again.cached().page());
        twins.settle();
      }
    } catch (AssertionError e) {
      var text = new StringBuilder("seed " + seed + ", " + language);
      templates.forEach((name, source) -> text.append("\n" + name + ": " + source));
      throw new AssertionError(text + "\nafter " + history + "\n" + e.getMessage(), e);
    }
    return repeated;
  }

  private static Map<String, String> generate(
      Language language, Choices choices, Scope scope, String folder) {
    var sources = new TreeMap<String, String>();
    if (language == Language.JSP) {
      JspPages.generate(choices, scope)
          .forEach((name, source) -> sources.put(folder + name, source));
    } else {
      Templates.generate(choices, scope)
          .forEach(
              (name, source) ->
                  sources.put(folder + name, source.cached().replace("~{", "~{" + folder)));
    }
    sources.replaceAll((name, source) -> language.translate(source));
    return sources;
  }

  private static int nodes(Language language) {
    return language == Language.SPEL || language == Language.JSP ? 2 : 1;
  }

  private Twins shop(Language language) throws Exception {
    if (!shops.containsKey(language)) {
      String store = nodes(language) > 1 ? redis.url() : "memory";
      shops.put(
          language,
          new Twins(
              language,
              nodes(language),
              builder -> builder.store(store).namespace(language.name())));
    }
    return shops.get(language);
  }
}
