package dev.dollhouse.scenarios.scale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.jsp.ServletJspViews;
import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.site.Jetty;
import dev.dollhouse.scenarios.site.Login;
import dev.dollhouse.scenarios.site.Site;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.scenarios.thymeleaf.ServletViews;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Compares the time and heap of some work with those of ten times as much. Only {@code
 * scripts/soak} runs it, since its name does not end as a test's does.
 */
class Scale {
  private static final int TIMES = 10;
  private static final int RUNS = 3;

  /** A cost that follows the work gives 1, and one that follows its square gives 10. */
  private static final double MAX_RATIO = 2;

  /** A list that holds some cached loops, whose cards each show a product and the user. */
  enum Markup {
    THYMELEAF(
        "<cache:fragment name='list' ttl='1h'>",
        "<th:block th:each='p : ${products}' cache:ttl='1h'>[[${p.name}]] [[${#http.user()}]];</th:block>"),
    JSP(
        "<%@ include file='/WEB-INF/page.jspf' %><cache:fragment name='list' ttl='1h'>",
        "<cache:each var='p' items='${products}' ttl='1h'>${p.name} ${site:user(pageContext)};</cache:each>");

    private final String start;
    private final String loop;

    Markup(String start, String loop) {
      this.start = start;
      this.loop = loop;
    }

    String list(int loops) {
      return start + loop.repeat(loops) + "</cache:fragment>";
    }

    Views views() {
      return this == JSP ? new ServletJspViews() : new ServletViews("blocks/thymeleaf");
    }
  }

  /** Each user sees each page, on which each loop shows that page's own products. */
  private record Work(int users, int pages, int loops, int products) {}

  private record Cost(double missMillis, double hitMillis, double heapKilobytes) {}

  @ParameterizedTest
  @EnumSource
  void keys(Markup markup) throws Exception {
    compare(markup, "keys", times -> new Work(1, 20 * times, 1, 100));
  }

  @ParameterizedTest
  @EnumSource
  void users(Markup markup) throws Exception {
    compare(markup, "users", times -> new Work(50 * times, 1, 1, 40));
  }

  @ParameterizedTest
  @EnumSource
  void templateSize(Markup markup) throws Exception {
    compare(markup, "template", times -> new Work(1, 20, 50 * times, 2));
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
    double once = median(small, measure);
    double tenfold = median(large, measure);
    double ratio = tenfold / once / TIMES;
    System.out.printf(
        "%-34s 1x %,7.0f  %dx %,7.0f  ratio to the work %.2f%n", row, once, TIMES, tenfold, ratio);
    return ratio;
  }

  private static double median(List<Cost> costs, ToDoubleFunction<Cost> measure) {
    return costs.stream().mapToDouble(measure).sorted().toArray()[costs.size() / 2];
  }

  private static Cost measure(Markup markup, Work work) throws Exception {
    Views views = markup.views();
    try (var site =
        new Site(
            new Jetty(),
            views,
            Site.Filters.REGISTERED,
            cache -> cache.set("dollhouse.max-memory", "1GB"))) {
      site.write("list" + views.suffix(), markup.list(work.loops));
      List<Visitor> users =
          IntStream.range(0, work.users)
              .mapToObj(user -> site.signIn(new Login("user" + user, "")))
              .toList();
      site.guest().get("render").succeeded(); // Starts the view engine.
      long emptyHeap = liveHeap();
      double misses = millisToVisit(users, work, 0);
      long fullHeap = liveHeap();
      site.cache().invalidate("list");
      double hits = millisToVisit(users, work, work.loops * work.products);
      return new Cost(misses, hits, (fullHeap - emptyHeap) / 1024.0);
    }
  }

  private static double millisToVisit(List<Visitor> users, Work work, int hitsPerPage) {
    long start = System.nanoTime();
    for (int page = 0; page < work.pages; page++) {
      List<Product> products =
          IntStream.range(page * work.products, (page + 1) * work.products)
              .mapToObj(id -> new Product(id, 1, "Piece " + id))
              .toList();
      for (int user = 0; user < work.users; user++) {
        String end = " user" + user + ";";
        String cards =
            products.stream().map(each -> each.getName() + end).collect(Collectors.joining());
        users
            .get(user)
            .get("list/" + page, Map.of("products", products))
            .shows(cards.repeat(work.loops))
            .hadHits(hitsPerPage);
      }
    }
    return (System.nanoTime() - start) / 1e6;
  }

  private static long liveHeap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
