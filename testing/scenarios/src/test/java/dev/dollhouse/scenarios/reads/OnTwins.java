package dev.dollhouse.scenarios.reads;

import dev.dollhouse.scenarios.reads.shop.Ctx;
import dev.dollhouse.scenarios.reads.shop.Product;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** What scenarios need of a suite. Each gives its markup in Thymeleaf, and then in JSP. */
interface OnTwins {
  String CTX = "T(" + Ctx.class.getName() + ")";
  Browser.Model BED = catalog -> Map.of("product", catalog.product(1));

  Twins twins();

  Language language();

  /** Writes a page, and returns the name of its view. */
  default String page(String thymeleaf, String jsp) {
    return twins().page(language() == Language.JSP ? jsp : language().translate(thymeleaf));
  }

  /** Writes a page that is one block, which lasts an hour. */
  default String block(String thymeleaf, String jsp) {
    return block("", thymeleaf, jsp);
  }

  default String block(String options, String thymeleaf, String jsp) {
    String block = "<cache:fragment ttl=\"1h\" " + options + ">%s</cache:fragment>";
    return page(block.formatted(thymeleaf), block.formatted(jsp));
  }

  default String reviewsBlock() {
    return block(
        "<th:block th:each='r : ${product.reviews}'>[[${r.text}]] </th:block>",
        "<c:forEach var='r' items='${product.reviews}'>${r.text} </c:forEach>");
  }

  default void eachSeesTheirOwn(String view, String forAnn, String forBob) {
    eachSeesTheirOwn(view, catalog -> Map.of(), forAnn, forBob);
  }

  default void eachSeesTheirOwn(String view, Browser.Model model, String forAnn, String forBob) {
    eachSeesTheirOwn(view, model, twins().signIn("ann"), forAnn, twins().signIn("bob"), forBob);
  }

  /** Asserts that two visitors each see their own output, and that each repeated visit is a hit. */
  default void eachSeesTheirOwn(
      String view,
      Browser.Model model,
      Browser one,
      String forOne,
      Browser other,
      String forOther) {
    one.get(view, model).shows(forOne);
    one.get(view, model).shows(forOne).wasHit();
    other.get(view, model).shows(forOther);
    other.get(view, model).shows(forOther).wasHit();
    one.get(view, model).shows(forOne).wasHit();
  }

  /** Asserts that misses and hits, of two users, make the calls that the uncached twin makes. */
  default void eachMakesTheSameCalls(String view, Browser.Model model) {
    for (String name : List.of("ann", "bob")) {
      Browser browser = twins().signIn(name);
      browser.get(view, model).madeTheSameCalls();
      browser.get(view, model).madeTheSameCalls().wasHit();
    }
  }

  /** Asserts the output of two visits, of which the second is a hit, and returns the second. */
  default Reply cachedAs(Browser browser, String view, Browser.Model model, String html) {
    browser.get(view, model).shows(html);
    return browser.get(view, model).shows(html).wasHit();
  }

  default Reply cachedAs(Browser browser, String view, String html) {
    return cachedAs(browser, view, catalog -> Map.of(), html);
  }

  /** Asserts that a block that shows the time is a hit for everyone, until its hour is over. */
  default void lagsForAnHour(String view) {
    String first = twins().signIn("ann").getCached(view).wasMiss().html();
    twins().advance(Duration.ofMinutes(59));
    twins().signIn("bob").getCached(view).shows(first).wasHit();
    twins().advance(Duration.ofMinutes(2));
    twins().guest().getCached(view).wasMiss();
  }

  /** Asserts how a block is cached if its output comes from code that a hit cannot repeat. */
  default void skipsHiddenWork(String view, Browser.Model model) {
    Browser ann = twins().signIn("ann");
    Browser bob = twins().signIn("bob");

    eachSeesTheirOwn(view, model, ann, "Bed for ann", bob, "Bed for bob");
    bob.get(view, model).wasHit().called("hidden", 0);
    twins().edit(session -> session.find(Product.class, 1L).setName("Bunk"));
    cachedAs(ann, view, model, "Bunk for ann");
  }
}
