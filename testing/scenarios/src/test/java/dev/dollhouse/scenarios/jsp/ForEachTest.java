package dev.dollhouse.scenarios.jsp;

import com.google.common.collect.Collections2;
import dev.dollhouse.scenarios.site.Controller;
import dev.dollhouse.scenarios.site.Warnings;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A {@code cache:fragment} in {@code c:forEach}, whose uses may be looked up as one loop's. */
class ForEachTest extends JspSite {
  private static final String LOOP = "<c:forEach var='n' items='${items}'>%s</c:forEach>";
  private static final String BLOCK = "<cache:fragment ttl='1h'>${section}${n};</cache:fragment>";
  private static final String SECTION = "<cache:fragment ttl='1h'>${section};</cache:fragment>";

  @Test
  void eachItemHasItsOwnEntry() {
    String view = page(LOOP.formatted("<li>" + BLOCK));

    cachedAs(view, items("a", "b"), "<li>a;<li>b;");
    guest().get(view, items("b", "c", null, "a")).shows("<li>b;<li>c;<li>;<li>a;").hadHits(2);
    guest().get(view, items("c")).shows("<li>c;").wasHit();
    guest().get(view, Map.of("items", new String[] {null, "c"})).shows("<li>;<li>c;").wasHit();
    guest().get(view, Map.of("items", "c,a")).shows("<li>c;<li>a;").wasHit();
  }

  @Test
  void aLoopInsideALoopReadsTheOuterItemAgain() {
    String view =
        page("<c:forEach var='section' items='${items}'>" + LOOP.formatted(BLOCK) + "</c:forEach>");

    cachedAs(view, items("a", "b"), "aa;ab;ba;bb;");
  }

  @Test
  void aBlockAroundTheLoopFollowsTheItems() {
    String view = page("<cache:fragment ttl='1h'>" + LOOP.formatted(BLOCK) + "</cache:fragment>");

    cachedAs(view, items("a", "b"), "a;b;");
    guest().get(view, items("a", "c")).shows("a;c;").hadHits(1);
  }

  @Test
  void aHitFollowsWhatTheOneBeforeLeft() {
    String view =
        page(
            LOOP.formatted(BLOCK.replace(";", ";<c:set var='section' value='${n}'/>"))
                + "${section}");

    cachedAs(view, items("a", "b", "b"), "a;ab;bb;b");
    guest().get(view, items("b")).shows("b;b");
    guest().get(view, items("a", "b", "b")).shows("a;ab;bb;b").wasHit();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<c:set var='section' value='${n}' scope='request'/>%s",
        "${pageContext.request.setAttribute('section', n)}%s",
        "<%% request.setAttribute(\"section\", pageContext.getAttribute(\"n\")); %%>%s",
      })
  void codeBetweenTheBlocksMayChangeWhatTheyRead(String body) {
    followsTheSection(page(LOOP.formatted(body.formatted(SECTION))));
  }

  @Test
  void soMayAnIncludedPage() {
    page("next", "<c:set var='section' value='${empty section ? \"a\" : \"b\"}' scope='request'/>");

    followsTheSection(page(LOOP.formatted("<jsp:include page='next.jsp'/>" + SECTION)));
  }

  @Test
  void soMayAnAttributeOfTheBlock() {
    String key = "key=\"${pageContext.request.setAttribute('section', n)}\" ttl";

    followsTheSection(page(LOOP.formatted(SECTION.replace("ttl", key))));
  }

  @Test
  void soMayTheApplicationsOwnCollection() {
    String view = page(LOOP.formatted(SECTION));
    Controller controller =
        request ->
            Map.of(
                "items",
                Collections2.transform(
                    List.of("a", "b"),
                    item -> {
                      request.setAttribute("section", item);
                      return item;
                    }));

    guest().get(view, controller).shows("a;b;").wasMiss();
    guest().get(view).shows("a;b;").wasHit();
  }

  @Test
  void aCustomTagSeesEachItem() {
    String view =
        page(LOOP.formatted("<cache:fragment ttl='1h'><site:print name='n'/>;</cache:fragment>"));

    cachedAs(view, items("a", null, "b"), "a;null;b;");
    Warnings.assertOne("site:print");
  }

  private void followsTheSection(String view) {
    cachedAs(view, items("a", "b"), "a;b;");
  }

  private static Map<String, ?> items(Object... items) {
    return Map.of("items", Arrays.asList(items));
  }
}
