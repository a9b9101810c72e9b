package dev.dollhouse.scenarios.reads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.LazyLoader;
import dev.dollhouse.scenarios.reads.Browser.Action;
import dev.dollhouse.scenarios.reads.shop.Brand;
import dev.dollhouse.scenarios.reads.shop.Calls;
import dev.dollhouse.scenarios.reads.shop.Cart;
import dev.dollhouse.scenarios.reads.shop.Catalog;
import dev.dollhouse.scenarios.reads.shop.Ctx;
import dev.dollhouse.scenarios.reads.shop.Product;
import dev.dollhouse.scenarios.site.Warnings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** What {@code cache.lazy} saves a hit, and what it is keyed and tagged by. */
interface LazyScenarios extends OnTwins {
  Action PRODUCTS =
      (server, request) -> {
        Catalog catalog = server.bean(Catalog.class);
        return Map.of(
            "products", server.cache().lazy(() -> Calls.count("load", catalog.products())));
      };

  String NAMES = "<th:block th:each='p : ${products}'>[[${p.name}]] </th:block>";
  String JSP_NAMES = "<c:forEach var='p' items='${products}'>${p.name} </c:forEach>";

  private static Action product(long id) {
    return (server, request) -> {
      Catalog catalog = server.bean(Catalog.class);
      return Map.of("product", server.cache().lazy(() -> Calls.count("load", catalog.product(id))));
    };
  }

  private static Action text(LazyLoader<?> loader) {
    return (server, request) -> Map.of("text", server.cache().lazy(loader));
  }

  private static String cached(String body) {
    return "<cache:fragment ttl='1h'>" + body + "</cache:fragment>";
  }

  private String textBlock() {
    return block("[[${text}]]", "${text}");
  }

  /** Asserts that a first visit loads once, and that a second is a hit that loads nothing. */
  private void saved(Browser browser, String view, Action action, String html) {
    browser.run(view, action).shows(html).called("load", 1);
    browser.run(view, action).shows(html).wasHit().called("load", 0).ranNoSql();
  }

  private void saved(String view, Action action, String html) {
    saved(twins().guest(), view, action, html);
  }

  private void rename(long id, String name) {
    twins().edit(session -> session.find(Product.class, id).setName(name));
  }

  @Test
  default void aLazyListIsNotLoadedByAHitAndEndsWithAWrite() {
    String view = block(NAMES, JSP_NAMES);
    saved(view, PRODUCTS, "Bed Cot Desk");
    rename(2, "Crib");
    saved(view, PRODUCTS, "Bed Crib Desk");
    twins()
        .edit(
            session ->
                session.createMutationQuery("update Product set name = 'X'").executeUpdate());
    saved(view, PRODUCTS, "X X X");
    Warnings.assertNone();
  }

  @Test
  default void aLazyValueIsKeyedByWhatItCaptured() {
    String view =
        block(
            "[[${product.name}]] by [[${product.brand.name}]]",
            "${product.name} by ${product.brand.name}");
    saved(view, product(1), "Bed by Holm");
    saved(view, product(2), "Cot by Holm");
    twins().guest().run(view, product(1)).wasHit();
    twins().edit(session -> session.find(Brand.class, 1L).setName("Birk"));
    saved(view, product(1), "Bed by Birk");
  }

  @Test
  default void aLazyValueIsKeyedByItsPlace() {
    String view = textBlock();
    saved(view, text(() -> Calls.count("load", "one")), "one");
    saved(view, text(() -> Calls.count("load", "two")), "two");
  }

  @Test
  default void aLazyValueLoadsOnceOutsideBlocksAndNotAtAllIfUnused() {
    twins()
        .guest()
        .run(page(NAMES + NAMES, JSP_NAMES + JSP_NAMES), PRODUCTS)
        .shows("Bed Cot Desk Bed Cot Desk")
        .called("load", 1)
        .madeTheSameCalls();
    twins().guest().run(page("none", "none"), PRODUCTS).called("load", 0).madeTheSameCalls();
  }

  @Test
  default void aLazyNullLoadsOnce() {
    String view =
        page(
            cached("[[${text == null}]] [[${text}]]") + cached("[[${text != null}]]"),
            cached("${empty text} ${text}") + cached("${requestScope.text != null}"));
    saved(view, text(() -> Calls.count("load", null)), "true false");
  }

  @Test
  default void eachBlockOfALazyValueGetsItsTagsAndHitsAtOnce() {
    String view =
        page(
            cached("[[${products.size()}]]: ") + cached(NAMES),
            cached("${products.size()}: ") + cached(JSP_NAMES));
    saved(view, PRODUCTS, "3: Bed Cot Desk");
    rename(1, "Bunk");
    saved(view, PRODUCTS, "3: Bunk Cot Desk");
  }

  @Test
  default void aBlockHasOneKeyWhetherOrNotItsLazyValueWasLoadedBefore() {
    String view =
        page(
            "<b th:if='${early}' th:text='${products.size()}'></b>" + cached(NAMES),
            "<c:if test='${early}'><b>${products.size()}</b></c:if>" + cached(JSP_NAMES));
    Action early =
        (server, request) ->
            Map.of("early", true, "products", PRODUCTS.run(server, request).get("products"));
    twins().guest().run(view, early).shows("<b>3</b>Bed Cot Desk").called("load", 1);
    twins().guest().run(view, PRODUCTS).wasHit().called("load", 0);
    rename(1, "Bunk");
    saved(view, PRODUCTS, "Bunk Cot Desk");
    twins().guest().run(view, early).wasHit().called("load", 1);
  }

  @Test
  default void cardsInsideABlockOverALazyListHitWhenTheListMisses() {
    String view =
        block(
            "<i th:each='p : ${products}' cache:ttl='1h'>[[${p.name}]]</i>",
            "<cache:each var='p' items='${products}' ttl='1h'><i>${p.name}</i></cache:each>");
    saved(view, PRODUCTS, "<i>Bed</i><i>Cot</i><i>Desk</i>");
    rename(2, "Crib");
    twins().guest().run(view, PRODUCTS).shows("<i>Bed</i><i>Crib</i><i>Desk</i>").hadHits(2);
    twins().guest().run(view, PRODUCTS).hadHits(1).called("load", 0);
  }

  @Test
  default void blocksInALoopOverALazyListHit() {
    String view =
        page(
            "<i th:each='p : ${products}' cache:ttl='1h'>[[${p.name}]]/[[${products.size()}]]</i>",
            "<cache:each var='p' items='${products}' ttl='1h'><i>${p.name}/${products.size()}</i></cache:each>");
    twins().guest().run(view, PRODUCTS).shows("<i>Bed/3</i><i>Cot/3</i><i>Desk/3</i>");
    twins().guest().run(view, PRODUCTS).hadHits(3).called("load", 1);
  }

  @Test
  default void anOuterBlockTakesOverTheLazyValueOfAnInnerHit() {
    String view =
        block(
            "[[${title}]] " + cached("[[${product.name}]]"),
            "${title} " + cached("${product.name}"));
    BiFunction<String, Long, Action> titled =
        (title, id) ->
            (server, request) ->
                Map.of("title", title, "product", product(id).run(server, request).get("product"));
    saved(view, titled.apply("A", 1L), "A Bed");
    twins().guest().run(view, titled.apply("B", 1L)).shows("B Bed").hadHits(1).called("load", 0);
    twins().guest().run(view, titled.apply("B", 1L)).wasHit();
    saved(view, titled.apply("B", 2L), "B Cot");
    rename(1, "Bunk");
    saved(view, titled.apply("B", 1L), "B Bunk");
  }

  @Test
  default void aLazyValueGoesThroughLocalVariablesAndFragments() {
    String name = "lazy" + UUID.randomUUID().toString().substring(0, 8);
    twins().write(name + ".html", "<th:block th:fragment='card(item)'>[[${item.name}]]</th:block>");
    twins().write(name + ".jsp", "${product.name}");
    String view =
        block(
            "<th:block th:with='p=${product}'>[[${p.name}]]</th:block> <th:block th:object='${product}'>[[*{name}]]</th:block> <th:block th:replace='~{"
                + name
                + " :: card(${product})}'/>",
            "<c:set var='p' value='${product}'/>${p.name} ${(x -> product.name)(0)} <jsp:include page='/"
                + name
                + ".jsp'/>");
    saved(view, product(1), "Bed Bed Bed");
    saved(view, product(2), "Cot Cot Cot");
    rename(1, "Bunk");
    saved(view, product(1), "Bunk Bunk Bunk");
  }

  @Test
  default void aHoleLoadsALazyValueOnEveryRequest() {
    twins().write("lazy-hole.jsp", "${product.name}");
    String view =
        block(
            "[[${product.price}]] <cache:hole>[[${product.name}]]</cache:hole>",
            "${product.price} <cache:hole page='/lazy-hole.jsp'/>");
    twins().guest().run(view, product(1)).shows("12 Bed").called("load", 1);
    twins().guest().run(view, product(1)).shows("12 Bed").wasHit().called("load", 1);
  }

  @Test
  default void aLazyValueIsKeyedByThreadLocalsAndTheTenant() {
    String view = textBlock();
    Action greeting = text(() -> Calls.count("load", Ctx.user() + " at " + Ctx.tenant()));
    saved(twins().signIn("ann"), view, greeting, "ann at acme");
    saved(twins().signIn("bob"), view, greeting, "bob at acme");
    saved(twins().guest().header("X-Tenant", "globex"), view, greeting, "guest at globex");
  }

  @Test
  default void whatAnEarlierLoadReadOfTheRequestKeysEachBlock() {
    String view = page("[[${text}]] " + cached("[[${text}]]"), "${text} " + cached("${text}"));
    Action theme =
        (server, request) ->
            Map.of("text", server.cache().lazy(() -> request.getHeader("X-Theme")));
    twins().guest().header("X-Theme", "dark").run(view, theme).shows("dark dark");
    twins().guest().header("X-Theme", "light").run(view, theme).shows("light light");
    twins().guest().header("X-Theme", "dark").run(view, theme).wasHit();
  }

  @Test
  default void aLazyValueMayCaptureAnother() {
    String view = textBlock();
    LongFunction<Action> shouted =
        id ->
            (server, request) -> {
              Catalog catalog = server.bean(Catalog.class);
              Supplier<String> name = server.cache().lazy(() -> catalog.product(id).getName());
              return Map.of(
                  "text", server.cache().lazy(() -> Calls.count("load", name.get() + "!")));
            };
    saved(view, shouted.apply(1), "Bed!");
    saved(view, shouted.apply(2), "Cot!");
    rename(1, "Bunk");
    saved(view, shouted.apply(1), "Bunk!");
  }

  @Test
  default void aCapturedValueCountsAsItIsAtTheLoad() {
    String view = textBlock();
    BiFunction<String, Boolean, Action> changed =
        (word, loadsFirst) ->
            (server, request) -> {
              List<String> words = new ArrayList<>(List.of("a"));
              Supplier<String> text = server.cache().lazy(() -> String.join("", words));
              if (loadsFirst) {
                var unused = text.get();
              }
              words.add(word);
              return Map.of("text", text);
            };
    twins().guest().run(view, changed.apply("b", true)).shows("a");
    twins().guest().run(view, changed.apply("b", false)).shows("ab");
    twins().guest().run(view, changed.apply("c", false)).shows("ac");
    twins().guest().run(view, changed.apply("c", true)).shows("a").wasHit();
  }

  @Test
  default void anInputThatChangedSinceTheLoadIsNotTrusted() {
    String view = textBlock();
    Function<Boolean, Action> visit =
        loadsFirst ->
            (server, request) -> {
              request.getSession().setAttribute("step", "one");
              Supplier<Object> text =
                  server.cache().lazy(() -> request.getSession().getAttribute("step"));
              if (loadsFirst) {
                var unused = text.get();
              }
              request.getSession().setAttribute("step", "two");
              return Map.of("text", text);
            };
    Browser browser = twins().guest();
    for (int i = 0; i < 2; i++) {
      browser.run(view, visit.apply(true)).shows("one");
      browser.run(view, visit.apply(false)).shows("two");
    }
  }

  @Test
  default void aLazyValueThatCapturesWhatHasNoKeyIsReadLikeAnyVariable() {
    String view = textBlock();
    IntFunction<Action> counted =
        number ->
            (server, request) -> {
              var counter = new AtomicInteger(number);
              return Map.of("text", server.cache().lazy(() -> Calls.count("load", counter.get())));
            };
    for (int number : List.of(1, 2)) {
      twins().guest().run(view, counted.apply(number)).shows("" + number).called("load", 1);
      twins().guest().run(view, counted.apply(number)).wasHit().called("load", 1);
    }
    Warnings.assertOne(
        "loads `text` on every hit", "cache.lazy in LazyScenarios.", "AtomicInteger");
  }

  @Test
  default void aCapturedSessionBeanIsNoConstant() {
    String view = textBlock();
    Action cart =
        (server, request) -> Map.of("text", server.cache().lazy(server.bean(Cart.class)::count));
    Browser browser = twins().guest();
    browser.run(view, cart).shows("0");
    browser.open("/cart/add").run(view, cart).shows("1");
    twins().guest().run(view, cart).shows("0");
  }

  @Test
  default void aGuestPageEndsWithWhatALazyValueLoaded() {
    String view =
        twins().page("guests/lazy", cached(language() == Language.JSP ? JSP_NAMES : NAMES));
    saved(twins().signIn("ann"), view, PRODUCTS, "Bed Cot Desk");
    for (String name : List.of("Bunk", "Berth")) {
      rename(1, name);
      twins().guest().run(view, PRODUCTS).shows(name + " Cot Desk").called("load", 1);
      assertThat(twins().guest().run(view, PRODUCTS).cached().page().headers("Cache-Status"))
          .singleElement()
          .asString()
          .contains("hit");
    }
  }
}
