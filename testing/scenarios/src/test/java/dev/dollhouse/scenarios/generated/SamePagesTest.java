package dev.dollhouse.scenarios.generated;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.dollhouse.scenarios.reads.Browser;
import dev.dollhouse.scenarios.reads.Language;
import dev.dollhouse.scenarios.reads.Reply;
import dev.dollhouse.scenarios.reads.Twins;
import dev.dollhouse.scenarios.reads.shop.Brand;
import dev.dollhouse.scenarios.reads.shop.Product;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.testservers.Redis;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Checks generated guest pages: whatever guests send, and whatever is edited in between, the shop
 * gives the same bytes with its page cache as without. Its filters put headers in thread-locals,
 * and it runs on two nodes that share a Redis. {@code -DseedOffset=100} tries other seeds.
 */
class SamePagesTest {
  private static final int SEED_OFFSET = Integer.getInteger("seedOffset", 0);
  private static final int VISITS = 25;

  /** What a guest may send, each with its values. The first is "nothing". */
  private static final Map<String, List<String>> HEADERS =
      new TreeMap<>(
          Map.of(
              "Accept-Language", List.of("", "en", "en-US,en;q=0.9", "de", "tr"),
              "X-Region", List.of("", "us"),
              "X-Nickname", List.of("", "Annie"),
              "X-Plan", List.of("", "gold", "free"),
              "User-Agent", List.of("", "phone", "desk")));

  private static final Map<String, List<String>> COOKIES =
      new TreeMap<>(
          Map.of(
              "cookieconsent_status", List.of("", "allow", "deny"),
              "cookieconsent_dismissed", List.of("", "yes"),
              "_ga", List.of("", "GA1", "GA2"),
              "__cf_bm", List.of("", "one", "two")));

  private int revision;
  private int greeting;

  @ParameterizedTest
  @CsvSource({"SPEL, 0, 14", "JSP, 1000, 8"})
  void cachedPagesEqualUncachedOnes(Language language, long first, int seeds) throws Exception {
    try (Redis redis = Redis.start();
        var twins =
            new Twins(
                language,
                2,
                builder -> builder.store(redis.url()).set("dollhouse.pages", "/pages/* 1h"))) {
      twins.write("messages_de.properties", "hello=Hallo");
      twins.write("messages.properties", "hello=0 Hello");
      for (int i = 0; i < seeds; i++) {
        check(twins, language, first + SEED_OFFSET + i);
      }
    } finally {
      Warnings.take();
    }
  }

  private void check(Twins twins, Language language, long seed) throws IOException {
    Choices choices = Choices.seeded(seed);
    String view = "seed" + seed + "/view";
    GuestPage page = GuestPage.generate(language, choices, "seed" + seed + "/part");
    twins.reset();
    twins.page(view, page.view());
    twins.page("seed" + seed + "/part", page.part());
    Map<String, Integer> revisions = new HashMap<>();
    var history = new ArrayList<String>();
    Map<String, String> sent = new TreeMap<>();
    try {
      for (int i = 0; i < VISITS; i++) {
        if (choices.oneIn(5)) {
          history.add(
              change(twins, choices, "seed" + seed + choices.among("/view", "/part"), revisions));
        }
        // Each guest differs from the last in one or two things, so that a key that lacks one
        // shows.
        for (int count = 1 + choices.below(2); count > 0; count--) {
          Map<String, List<String>> options = choices.oneIn(2) ? HEADERS : COOKIES;
          String name = choices.among(List.copyOf(options.keySet()));
          sent.put(name, choices.among(options.get(name)));
        }
        int node = choices.below(2);
        history.add(sent + " to node " + node);
        visit(twins, sent, node, view, page);
        assertThat(visit(twins, sent, node, view, page))
            .as("the same again")
            .isEqualTo("Dollhouse; hit");
        twins.settle();
      }
    } catch (AssertionError e) {
      throw new AssertionError(
          "seed "
              + seed
              + ", "
              + language
              + ": "
              + page
              + "\nafter "
              + history
              + "\n"
              + e.getMessage(),
          e);
    }
  }

  /**
   * Has a new guest ask the node and the uncached twin, and returns the node's {@code
   * Cache-Status}.
   */
  private static String visit(
      Twins twins, Map<String, String> sent, int node, String view, GuestPage page) {
    Browser guest = twins.guest();
    Maps.filterValues(sent, value -> !value.isEmpty())
        .forEach(
            (name, value) -> {
              var unused =
                  HEADERS.containsKey(name) ? guest.header(name, value) : guest.cookie(name, value);
            });
    Reply reply = guest.get(node, view, page::model);
    assertThat(reply.cached().page().headers("Content-Language"))
        .isEqualTo(reply.uncached().page().headers("Content-Language"));
    return reply.cached().page().headers("Cache-Status").get(0);
  }

  /** Makes one change, with no purge by hand, and describes it. */
  private String change(
      Twins twins, Choices choices, String template, Map<String, Integer> revisions)
      throws IOException {
    int next = ++revision;
    switch (choices.below(5)) {
      case 0 -> {
        long id = 1L + choices.below(3);
        twins.edit(session -> session.find(Product.class, id).setName("New" + next));
        return "new name of product " + id;
      }
      case 1 -> {
        twins.edit(session -> session.find(Brand.class, 1L).setName("New" + next));
        return "new name of the brand";
      }
      case 2 -> {
        twins.editMessages("hello=" + greeting + " ", "hello=" + next + " ");
        greeting = next;
        return "new greeting";
      }
      default -> {
        twins.editView(
            template, "(r" + revisions.getOrDefault(template, 0) + ")", "(r" + next + ")");
        revisions.put(template, next);
        return "edit of " + template;
      }
    }
  }
}
