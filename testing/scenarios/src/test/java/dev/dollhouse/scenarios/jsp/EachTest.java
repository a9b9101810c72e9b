package dev.dollhouse.scenarios.jsp;

import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.models.Report;
import dev.dollhouse.scenarios.site.Warnings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** {@code cache:each} as a stand-in for {@code c:forEach}. */
class EachTest extends JspSite {
  private static final Product BED = new Product(1, 1, "Bed");
  private static final Product COT = new Product(2, 1, "Cot");
  private static final Product RUG = new Product(3, 1, "Rug");

  @Test
  void theStatusHasThePropertiesOfJstl() {
    String view =
        page(
            """
        <cache:each var="n" items="${items}" varStatus="s" ttl="1h">
          ${s.current}:${s.index}:${s.count}:${s.first}:${s.last}
        </cache:each>""");

    cachedAs(view, items("a", "b"), "a:0:1:true:false b:1:2:false:true");
    cachedAs(view, items("b", "a"), "b:0:1:true:false a:1:2:false:true");
  }

  @Test
  void aHitFollowsWhatAnUncachedItemSet() {
    String view =
        page(
            """
        <c:set var="section" value="A"/>
        <cache:each var="n" items="${items}" if="#{n != 'heading'}" ttl="1h">
          <c:if test="${n == 'heading'}"><c:set var="section" value="B"/></c:if>${section}:${n}
        </cache:each>""");

    cachedAs(view, items("x"), "A:x");
    guest().get(view, items("heading", "x")).shows("B:heading B:x");
    guest().get(view, items("x")).shows("A:x").wasHit();
  }

  @Test
  void aDeferredExpressionFromBeforeTheLoopIsReadForEachItem() {
    String view =
        page(
            """
        <c:set var="label" value="#{n}"/>
        <cache:each var="n" items="${items}" ttl="1h">${label};</cache:each>""");

    cachedAs(view, items("a", "b", "c"), "a;b;c;");
  }

  @Test
  void aCustomTagTellsANullItemFromAnother() {
    String view =
        page(
            """
        <cache:each var="n" items="${items}" ignore="site:print" ttl="1h"><site:print name="n"/>;</cache:each>""");

    cachedAs(view, Map.of("items", new String[] {null, "a"}), "null;a;");
  }

  @Test
  void aStatusThatIsNotReadLetsItemsMove() {
    String view =
        page("<cache:each var='p' items='${items}' varStatus='s' ttl='1h'>${p.name};</cache:each>");

    guest().get(view, items(BED, COT)).shows("Bed;Cot;");
    guest().get(view, items(COT, BED)).shows("Cot;Bed;").wasHit();
  }

  @Test
  void aBlockInsideForEachKeysByThePartOfTheStatusThatItReads() {
    String view =
        page(
            """
        <c:forEach var="p" items="${items}" varStatus="s">
          <cache:fragment ttl="1h">${p.name}${s.last ? '.' : ','}</cache:fragment>
        </c:forEach>""");

    cachedAs(view, items(BED, COT), "Bed, Cot.");
    guest().get(view, items(RUG, BED, COT)).shows("Rug, Bed, Cot.").hadHits(2);
    guest().get(view, items(COT, BED)).shows("Cot, Bed.");
  }

  @Test
  void itLoopsOverWhatForEachDoes() {
    String view = page("<cache:each var='n' items='${items}' ttl='1h'>${n};</cache:each>");

    cachedAs(view, Map.of("items", new int[] {1, 2}), "1;2;");
    cachedAs(view, Map.of("items", new String[] {null, "a"}), ";a;");
    cachedAs(view, Map.of("items", Set.of("b")), "b;");
    cachedAs(view, Map.of("items", "c,d"), "c;d;");
    guest().get(view, Map.of("items", List.of("a", "e").iterator())).shows("a;e;").hadHits(1);
  }

  @Test
  void itLoopsOverTheEntriesOfAMap() {
    String view =
        page("<cache:each var='e' items='${stock}' ttl='1h'>${e.key}=${e.value}</cache:each>");

    cachedAs(view, Map.of("stock", Map.of("beds", 1)), "beds=1");
    cachedAs(view, Map.of("stock", Map.of("beds", 2)), "beds=2");
  }

  @Test
  void itsVariablesEndWithTheLoop() {
    String view =
        page(
            """
        <cache:each var="n" items="${items}" varStatus="s" ttl="1h">${n}</cache:each> n=${n} s=${s}""");

    cachedAs(view, Map.of("items", List.of(1, 2), "n", "outside"), "12 n=outside s=");
  }

  @Test
  void aRunningTotalIsRightWhateverMixOfItemsHits() {
    String view =
        page(
            """
        <c:set var="total" value="${0}"/>
        <cache:each var="price" items="${items}" ttl="1h">
          <c:set var="total" value="${total + price}"/>${price}/${total}
        </cache:each>
        = ${total}""");

    cachedAs(view, items(1, 2, 3), "1/1 2/3 3/6 = 6");
    cachedAs(view, items(2, 1, 3), "2/2 1/3 3/6 = 6");
    cachedAs(view, items(1, 1, 1, 2), "1/1 1/2 1/3 2/5 = 5");
    guest().get(view, items(1, 3, 2)).shows("1/1 3/4 2/6 = 6");
  }

  @Test
  void aHeadingThatDependsOnThePreviousItemStaysRight() {
    String view =
        page(
            """
        <cache:each var="word" items="${items}" ttl="1h">
          <c:if test="${word.substring(0, 1) != letter}">
            <c:set var="letter" value="${word.substring(0, 1)}"/>[${letter}]
          </c:if>
          ${word}
        </cache:each>""");

    cachedAs(view, items("bed", "bunk", "cot"), "[b] bed bunk [c] cot");
    cachedAs(view, items("bunk", "bed", "cot"), "[b] bunk bed [c] cot");
  }

  @Test
  void aDeferredKeyStandsForAnIgnoredItem() {
    var calls = new AtomicInteger();
    String view =
        page(
            "<cache:each var='r' items='${items}' key='#{r.topic}' ignore='r' ttl='1h'>${r.text};</cache:each>");

    cachedAs(
        view,
        items(Report.counting("a", calls), Report.counting("b", calls)),
        "a call 1;b call 2;");
  }

  @Test
  void aDeferredConditionPicksTheItemsToCache() {
    String view =
        page(
            """
        <cache:each var="p" items="${items}" if="#{p.name != 'Cot'}" ttl="1h">
          ${p.name} ${site:render(pageContext, p.name)}
        </cache:each>""");

    guest().get(view, items(BED, COT)).shows("Bed 1 Cot 1");
    guest().get(view).shows("Bed 1 Cot 2").hadHits(1);
  }

  @Test
  void deferredTagsAndLifetimesBelongToTheirItem() {
    String view =
        page(
            """
        <cache:each var="p" items="${items}" name="row" tags="named-#{p.name}"
                    ttl="#{p.name == 'Rug' ? '1m' : '1h'}">${p.name}</cache:each>""");
    cachedAs(view, items(BED, COT, RUG), "BedCotRug");

    cache().invalidate("named-Cot");
    guest().get(view).shows("BedCotRug").rendered("row product/2");

    clock().advance(Duration.ofMinutes(2));
    guest().get(view).shows("BedCotRug").rendered("row product/3");
  }

  @Test
  void staleEntriesStandInForEveryItemThatThrows() {
    String view =
        page(
            """
        <cache:each var="p" items="${items}" stale="10m" ttl="1m">
          ${p.name} ${site:render(pageContext, p.name)}
        </cache:each>
        End""");
    cachedAs(view, items(BED, COT), "Bed 1 Cot 1 End");
    clock().advance(Duration.ofMinutes(2));
    probe().breakRenders();

    guest().get(view).shows("Bed 1 Cot 1 End");
    Warnings.assertAtMostOne();
  }

  private static Map<String, ?> items(Object... items) {
    return Map.of("items", List.of(items));
  }
}
