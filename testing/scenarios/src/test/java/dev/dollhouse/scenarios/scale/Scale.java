package dev.dollhouse.scenarios.scale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.models.Comment;
import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.site.FakeClock;
import dev.dollhouse.scenarios.site.Jetty;
import dev.dollhouse.scenarios.site.Login;
import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.Site;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Compares the time and heap of some work with those of ten times as much, and gives blocks more
 * paths than fit. Only {@code scripts/soak} runs it, since its name does not end as a test's does.
 */
class Scale {
  private static final int TIMES = 10;
  private static final int RUNS = 2;

  /** A cost that follows the work gives 1, and one that follows its square gives 10. */
  private static final double MAX_RATIO = 2;

  private static final int CONDITIONS = 20;
  private static final int MAX_LENGTH = 1000;
  private static final long MB = 1 << 20;
  private static final long SMALL_MEMORY = 4 * MB;
  private static final int FLOOD_PAGES = 200;
  private static final int USUAL_EVERY = 10;

  /** A template, and the requests for it. */
  private record Work(String template, int users, List<Visit> visits) {}

  /** A request, what it shows, and how many blocks are hits when it is made again. */
  private record Visit(int user, Map<String, ?> model, String shown, int hits) {}

  private record Cost(double missMillis, double hitMillis, double heapKilobytes) {}

  /** The views "list" and "twin", which has no block, and the cards of each of their pages. */
  private record Twins(Visitor guest, FakeClock clock, IntFunction<List<?>> cards) {
    Page visit(int page) {
      clock.advance(Duration.ofMillis(100));
      Map<String, ?> model = Map.of("cards", cards.apply(page));
      return guest.get("list", model).shows(guest.get("twin", model).html());
    }
  }

  @ParameterizedTest
  @EnumSource
  void keys(Markup markup) throws Exception {
    compare(markup, "keys", times -> products(markup, 1, 20 * times, 1, 100));
  }

  @ParameterizedTest
  @EnumSource
  void users(Markup markup) throws Exception {
    compare(markup, "users", times -> products(markup, 50 * times, 1, 1, 40));
  }

  @ParameterizedTest
  @EnumSource
  void blocks(Markup markup) throws Exception {
    compare(markup, "blocks", times -> products(markup, 1, 20, 50 * times, 2));
  }

  @ParameterizedTest
  @EnumSource
  void branches(Markup markup) throws Exception {
    compare(markup, "branches", times -> flags(markup, 10, CONDITIONS * times));
  }

  @ParameterizedTest
  @EnumSource
  void paths(Markup markup) throws Exception {
    compare(markup, "paths", times -> flags(markup, 10 * times, CONDITIONS));
  }

  @ParameterizedTest
  @EnumSource
  void listLength(Markup markup) throws Exception {
    compare(markup, "list length", times -> comments(markup, times));
  }

  /** Each user sees each page, on which each loop shows that page's own products. */
  private static Work products(Markup markup, int users, int pages, int loops, int count) {
    List<Visit> visits = new ArrayList<>();
    for (int page = 0; page < pages; page++) {
      List<Product> products =
          IntStream.range(page * count, (page + 1) * count)
              .mapToObj(id -> new Product(id, 1, "Piece " + id))
              .toList();
      for (int user = 0; user < users; user++) {
        String end = " user" + user + ";";
        String cards =
            products.stream().map(each -> each.getName() + end).collect(Collectors.joining());
        visits.add(
            new Visit(user, Map.of("products", products), cards.repeat(loops), loops * count));
      }
    }
    return new Work(markup.list(loops), users, visits);
  }

  /** Each page has 40 cards, and every card meets the conditions in another way. */
  private static Work flags(Markup markup, int pages, int conditions) {
    return cards(
        markup.branches(conditions, true),
        pages,
        page -> Cards.ofFlags(page, 40, conditions),
        card ->
            IntStream.range(0, conditions).filter(card::get).mapToObj(String::valueOf).toList());
  }

  /** There are 100 cards, whose lengths are this far apart. */
  private static Work comments(Markup markup, int apart) {
    return cards(
        markup.comments(true),
        10,
        page -> Cards.ofComments("c", IntStream.range(0, 10).map(n -> (10 * page + n) * apart)),
        card -> card.stream().map(Comment::getText).toList());
  }

  /** Takes the cards of each page, and the words that a card shows. */
  private static <T> Work cards(
      String template, int pages, IntFunction<List<T>> cards, Function<T, List<String>> words) {
    List<Visit> visits = new ArrayList<>();
    for (List<T> page : IntStream.range(0, pages).mapToObj(cards).toList()) {
      var shown = new StringBuilder();
      for (T card : page) {
        words.apply(card).forEach(word -> shown.append(word).append(','));
        shown.append(';');
      }
      visits.add(new Visit(0, Map.of("cards", page), shown.toString(), page.size()));
    }
    return new Work(template, 1, visits);
  }

  @ParameterizedTest
  @EnumSource
  void endlessBranches(Markup markup) throws Exception {
    flood(
        markup,
        "endless branches",
        cached -> markup.branches(CONDITIONS, cached),
        page -> Cards.ofFlags(page, 100, CONDITIONS));
  }

  /** The pages together have one list of each length. */
  @ParameterizedTest
  @EnumSource
  void everyLength(Markup markup) throws Exception {
    flood(
        markup,
        "every length",
        markup::comments,
        page ->
            Cards.ofComments(
                "c",
                IntStream.iterate(page % FLOOD_PAGES, n -> n <= MAX_LENGTH, n -> n + FLOOD_PAGES)));
  }

  /**
   * Shows one block far more paths than a small cache holds, while its usual page is asked for now
   * and then. The heap must stay within the limit, and the usual page and a new one must then be
   * hits.
   *
   * @param template gives the template with or without its block
   * @param cards gives the cards of a page
   */
  private static void flood(
      Markup markup, String what, Function<Boolean, String> template, IntFunction<List<?>> cards)
      throws Exception {
    try (Site site = newSite(markup, SMALL_MEMORY, template.apply(true))) {
      site.write("twin" + markup.views().suffix(), template.apply(false));
      var twins = new Twins(site.guest(), site.clock(), cards);
      twins.visit(0);
      long before = liveHeap();
      int usualHits = 0;
      for (int page = 1; page <= FLOOD_PAGES; page++) {
        twins.visit(page);
        if (page % USUAL_EVERY == 0) {
          usualHits += twins.visit(0).misses() == 0 ? 1 : 0;
        }
      }
      long full = liveHeap();
      // A block that is seldom reused stores a key only when it comes again.
      for (int page : List.of(0, 1)) {
        twins.visit(page);
        twins.visit(page);
        twins.visit(page).wasHit();
      }
      site.cache().close();
      // What the site before this one left behind may have gone only after the first reading.
      long kept = full - Math.min(before, liveHeap());
      int usualVisits = FLOOD_PAGES / USUAL_EVERY;
      System.out.printf(
          "%-38s heap kept %,d kB, hits of the usual page %d of %d%n",
          markup + ", " + what, kept / 1024, usualHits, usualVisits);
      // The reads may take a quarter of what the entries may.
      assertThat(kept).as("heap kept").isLessThan(SMALL_MEMORY + SMALL_MEMORY / 4);
      assertThat(usualHits).as("hits of the usual page").isGreaterThan(usualVisits / 2);
    }
    Warnings.assertNone();
  }

  private static void compare(Markup markup, String what, IntFunction<Work> work) throws Exception {
    List<Cost> small = new ArrayList<>();
    List<Cost> large = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      // The large one is first, so that the JIT compiler does not make the small one look slow.
      large.add(measure(markup, work.apply(TIMES)));
      small.add(measure(markup, work.apply(1)));
    }
    String row = markup + ", " + what;
    assertThat(
            List.of(
                ratio(row + ", misses in ms", small, large, Cost::missMillis),
                ratio(row + ", hits in ms", small, large, Cost::hitMillis),
                ratio(row + ", heap in kB", small, large, Cost::heapKilobytes)))
        .as("%s: growth of misses, hits and heap, divided by that of the work", row)
        .allSatisfy(ratio -> assertThat(ratio).isBetween(0.0, MAX_RATIO));
    Warnings.assertNone();
  }

  private static double ratio(
      String row, List<Cost> small, List<Cost> large, ToDoubleFunction<Cost> measure) {
    double once = least(small, measure);
    double tenfold = least(large, measure);
    double ratio = tenfold / once / TIMES;
    System.out.printf(
        "%-38s 1x %,7.0f  %dx %,7.0f  ratio to the work %.2f%n", row, once, TIMES, tenfold, ratio);
    return ratio;
  }

  private static double least(List<Cost> costs, ToDoubleFunction<Cost> measure) {
    return costs.stream().mapToDouble(measure).min().orElseThrow();
  }

  /** Starts a site whose view "list" is the template. */
  private static Site newSite(Markup markup, long maxMemory, String template) throws Exception {
    Views views = markup.views();
    var site =
        new Site(
            new Jetty(),
            views,
            Site.Filters.REGISTERED,
            cache -> cache.set("dollhouse.max-memory", maxMemory / MB + "MB"));
    site.write("list" + views.suffix(), template);
    return site;
  }

  private static Cost measure(Markup markup, Work work) throws Exception {
    try (Site site = newSite(markup, 256 * MB, work.template)) {
      List<Visitor> users =
          IntStream.range(0, work.users)
              .mapToObj(user -> site.signIn(new Login("user" + user, "")))
              .toList();
      site.guest().get("render").succeeded(); // Starts the view engine.
      long emptyHeap = liveHeap();
      double misses = millisToVisit(users, work, false);
      long fullHeap = liveHeap();
      site.cache().invalidate("list");
      double hits = millisToVisit(users, work, true);
      return new Cost(misses, hits, (fullHeap - emptyHeap) / 1024.0);
    }
  }

  private static double millisToVisit(List<Visitor> users, Work work, boolean again) {
    long start = System.nanoTime();
    for (Visit visit : work.visits) {
      Page page = users.get(visit.user).get("list", visit.model).shows(visit.shown);
      page.hadHits(again ? visit.hits : 0);
    }
    return (System.nanoTime() - start) / 1e6;
  }

  /** Asks what the collection left, since a thread that runs after it takes megabytes at once. */
  private static long liveHeap() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }
}
