package dev.dollhouse.thymeleaf;

import static dev.dollhouse.thymeleaf.Fixture.TICK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.thymeleaf.Fixture.Language;
import dev.dollhouse.thymeleaf.Fixture.Product;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.thymeleaf.IThrottledTemplateProcessor;

/** Each template gives what Thymeleaf alone gives, and renders its blocks only once. */
class SameOutputTest {
  private static final List<Product> PRODUCTS =
      List.of(
          new Product(1, 1, "Lamp <b>"),
          new Product(2, 1, "[[${1+1}]] ${x}"),
          new Product(3, 1, "Stühl 椅"));

  static Stream<Arguments> templates() {
    String on = "cache:ttl=\"1h\" cache:ignore=\"probe\"";
    String element = "cache:fragment ttl=\"1H\" ignore=\"probe\"";
    List<List<Object>> cases =
        List.of(
            List.of("page", 1, "<" + element + "><p th:text=\"${p.name}\"></p>@</cache:fragment>"),
            List.of(
                "page",
                1,
                "<p data-cache-ttl=\"1h\" data-cache-ignore=\"probe\" class=\"a\">[[${p.name}]]@</p>"),
            List.of("page", 1, "<p " + on + " th:text=\"${p.name + probe.tick()}\"/>"),
            List.of("page", 1, "<" + element + " th:text=\"${p.name + probe.tick()}\"/>"),
            List.of(
                "page",
                3,
                "<ul>\n  <li th:each=\"x : ${ps}\" " + on + ">[[${x.name}]]@</li>\n</ul>"),
            List.of(
                "page", 3, "<p>\n  <b th:each=\"x : ${ps}\" " + on + ">[[${x.name}]]@</b>\n</p>"),
            List.of(
                "page",
                3,
                "<ul>\n <li th:each=\"x, s : ${ps}\" "
                    + on
                    + ">[[${s.count}]]/[[${s.size}]] [[${s.odd}]] [[${s.last}]] [[${s.current.name}]]@</li></ul>"),
            List.of(
                "page",
                2,
                "<ul>\n <li th:each=\"x : ${ps}\" th:if=\"${x.id != 2}\" th:with=\"n=${x.name}\" "
                    + on
                    + " cache:key=\"${n}, ${x.id}\">[[${n}]]@</li></ul>"),
            List.of(
                "page",
                3,
                "<ul>\n <li th:each=\"x : ${ps}\" th:object=\"${x}\" "
                    + on
                    + ">[[*{name}]]@</li></ul>"),
            List.of(
                "page",
                2,
                "<div th:each=\"x : ${ps}\"><i " + on + " th:class=\"${xStat.even}\">@</i></div>"),
            List.of(
                "page",
                3,
                "<div th:each=\"x : ${ps}\" th:object=\"${x}\"><i "
                    + on
                    + ">[[*{name}]]@</i></div>"),
            List.of(
                "page",
                3,
                "<" + element + " th:each=\"x : ${ps}\">\n[[${x.name}]]@</cache:fragment>"),
            List.of("page", 0, "<ul> <li th:each=\"x : ${none}\" " + on + ">@</li></ul>"),
            List.of(
                "page",
                2,
                "<ul> <li th:each=\"e : ${map}\" "
                    + on
                    + ">[[${e.key}]]=[[${e.value}]]@</li></ul>"),
            List.of(
                "page",
                3,
                "<div "
                    + on
                    + ">\n <p th:each=\"x : ${ps}\" "
                    + on
                    + ">[[${x.name}]] [[${p.name}]]@</p></div>"),
            List.of("page", 1, "<div th:insert=\"~{parts :: card(${p})}\" " + on + "></div>"),
            List.of("page", 1, "<div th:replace=\"~{parts :: card(${p})}\" " + on + "></div>"),
            List.of(
                "page",
                3,
                "<p>\n <div th:each=\"item : ${ps}\" th:insert=\"~{parts :: plain}\" "
                    + on
                    + "></div></p>"),
            List.of(
                "page",
                3,
                "<div th:each=\"x : ${ps}\"><i th:replace=\"~{parts :: cached(${x})}\"></i></div>"),
            List.of("page", 3, "<ul>\n <li th:replace=\"~{parts :: rows}\"></li></ul>"),
            List.of(
                "page",
                2,
                "<i th:replace=\"~{parts :: box(~{::#a})}\"></i><i th:replace=\"~{parts :: box(~{::#b})}\"></i><u id=\"a\">A</u><u id=\"b\">B</u>"),
            List.of(
                "page",
                1,
                "<script th:inline=\"javascript\" "
                    + on
                    + ">var a = [[${p.name}]]; [(${probe.tick()})]</script>"),
            List.of(
                "page",
                2,
                "<p th:insert=\"~{parts :: inlined}\"></p><p th:inline=\"none\" th:insert=\"~{parts :: inlined}\"></p>"),
            List.of(
                "page",
                3,
                "<div th:each=\"x : ${ps}\" th:switch=\"${x.id}\" "
                    + on
                    + "><b th:case=\"1\">one</b><b th:case=\"*\">more</b>@</div>"),
            List.of(
                "page",
                2,
                "<div th:each=\"x : ${ps}\" th:switch=\"${x.id}\"><b th:case=\"1\" "
                    + on
                    + ">one@</b><b th:case=\"*\" "
                    + on
                    + ">more@</b></div>"),
            List.of(
                "page", 1, "<ul th:remove=\"all-but-first\"><li " + on + ">a@</li><li>b</li></ul>"),
            List.of(
                "page",
                1,
                "<p th:remove=\"all-but-first\"><img "
                    + on
                    + " th:alt=\"${probe.tick()}\"><b>mock</b><img></p>"),
            List.of(
                "page",
                1,
                "<p th:remove=\"all-but-first\"><"
                    + element
                    + " th:text=\"${probe.tick()}\"/> <b>mock</b></p>"),
            List.of(
                "page",
                3,
                "<div th:remove=\"all-but-first\">\n <hr th:each=\"x : ${ps}\" "
                    + on
                    + " th:id=\"${x.id + probe.tick()}\">\n <hr></div>"),
            List.of(
                "page",
                1,
                "<div "
                    + on
                    + "><p th:remove=\"all-but-first\"><img "
                    + on
                    + "><b>mock</b></p>@</div>"),
            List.of(
                "page",
                1,
                "<div "
                    + on
                    + "><p th:remove=\"all-but-first\"><img cache:hole><b>mock</b></p>@</div>"),
            List.of("page", 2, "<p th:remove=\"all-but-first\"><img cache:hole><b>mock</b></p>@"),
            List.of(
                "page",
                3,
                "<ul>\n  <li th:each=\"item : ${ps}\" th:insert=\"~{parts :: plain}\" "
                    + on
                    + "/>\n</ul>"),
            List.of(
                "page",
                3,
                "<ul>\n  <li th:each=\"item : ${ps}\" th:include=\"~{parts :: plain}\" "
                    + on
                    + "/>\n</ul>"),
            List.of(
                "page",
                3,
                "<ul>\n  <li th:each=\"item : ${ps}\" th:insert=\"~{parts :: plain}\" "
                    + on
                    + "></li>\n</ul>"),
            List.of(
                "page",
                3,
                "<ul>\n  <li th:each=\"x : ${ps}\" th:text=\"${x.name + probe.tick()}\" "
                    + on
                    + "/>\n</ul>"),
            List.of("page.txt", 1, "Hi [#" + element + "][(${p.name})]@[/cache:fragment]!"),
            List.of(
                "page.txt",
                3,
                "List:\n  [# th:each=\"x : ${ps}\" " + on + "]\n  - [(${x.name})]@\n  [/]\nEnd"),
            List.of(
                "page.txt",
                3,
                "[# th:each=\"x : ${ps}\" " + on + " th:with=\"t=1\"][(${x.name})]@,[/]"),
            List.of("page.js", 1, "/*[# " + on + "]*/ var a = /*[[${p.name}]]*/ ''; /*@*/ /*[/]*/"),
            List.of(
                "page.xml", 3, "<a>\n <b th:each=\"x : ${ps}\" " + on + ">[[${x.name}]]@</b></a>"));
    return Arrays.stream(Language.values())
        .flatMap(
            language ->
                cases.stream()
                    .map(
                        each ->
                            Arguments.of(
                                language,
                                each.get(0),
                                each.get(1),
                                ((String) each.get(2)).replace("@", TICK))));
  }

  private static Fixture withParts(Language language) {
    return new Fixture(language)
        .template(
            "parts",
            """
            <b th:fragment="card(item)">[[${item.name}]]@</b>
            <b th:fragment="plain">[[${item.name}]]@</b>
            <b th:fragment="cached(item)" cache:ttl="1h" cache:ignore="probe">[[${item.name}]]@</b>
            <li th:fragment="rows" th:each="x : ${ps}" cache:ttl="1h" cache:ignore="probe">[[${x.name}]]@</li>
            <b th:fragment="box(slot)" cache:ttl="1h" cache:ignore="probe"><i th:replace="${slot}"></i>@</b>
            <b th:fragment="inlined" cache:ttl="1h" cache:ignore="probe" th:title="${probe.tick()}">[[${p.name}]]</b>
            """
                .replace("@", TICK));
  }

  @ParameterizedTest(name = "{0} {3}")
  @MethodSource("templates")
  void matchesThymeleafAndCaches(Language language, String name, int renders, String source) {
    Fixture fixture = withParts(language).template(name, source);
    assertThat(
            fixture.rendersLikeStock(
                name,
                "p",
                PRODUCTS.get(1),
                "ps",
                PRODUCTS,
                "map",
                new TreeMap<>(Map.of("a", 1, "b", 2))))
        .isEqualTo(renders);
  }

  @ParameterizedTest(name = "{0} {3}")
  @MethodSource("templates")
  void matchesThymeleafWhenClosed(
      Language language, String name, int unusedRenders, String source) {
    Fixture fixture = withParts(language).template(name, source);
    fixture.cache.close();
    assertThat(
            fixture.rendersLikeStock(
                    name, "p", PRODUCTS.get(1), "ps", PRODUCTS, "map", Map.of("a", 1))
                % 2)
        .isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<div th:switch=\"${p.id}\"><cache:fragment ttl=\"1h\" ignore=\"*\"><b th:case=\"2\">two</b></cache:fragment><b th:case=\"*\">other</b></div>",
        "<i cache:ttl=\"1h\" th:id=\"${#ids.seq('a')}\"></i><i th:id=\"${#ids.seq('a')}\"></i>"
      })
  void aBlockThatTheRestOfThePageDependsOnIsRendered(String source) {
    assertThat(new Fixture().page(source + TICK).rendersLikeStock("page", "p", PRODUCTS.get(1)))
        .isEqualTo(2);
  }

  @Test
  void aFragmentCanBeTheWholeView() {
    Fixture fixture = withParts(Language.OGNL);
    for (int i = 0; i < 2; i++) {
      assertThat(
              fixture.engine.process(
                  "parts", Set.of("cached"), fixture.context("item", PRODUCTS.get(0))))
          .isEqualTo("<b>Lamp &lt;b&gt;</b>");
    }
    assertThat(fixture.probe.calls).hasValue(1);
  }

  @Test
  void throttledOutputIsWhole() {
    Fixture fixture =
        new Fixture()
            .page("<ul>\n<li th:each=\"x : ${ps}\" cache:ttl=\"1h\">[[${x.name}]]</li></ul>");
    var text = new StringWriter();
    IThrottledTemplateProcessor processor =
        fixture.engine.processThrottled("page", fixture.context("ps", PRODUCTS));
    for (int i = 0; i < 1000 && !processor.isFinished(); i++) {
      var unused = processor.process(7, text);
    }
    assertThat(text.toString()).contains("Stühl").isEqualTo(fixture.render("ps", PRODUCTS));
  }

  @Test
  void aLoopSelectedOutOfItsBlockKeepsItsWhiteSpace() {
    Fixture fixture =
        new Fixture()
            .template(
                "rows",
                "<cache:fragment ttl=\"1h\">\n  <li th:fragment=\"row\" th:each=\"n : ${ns}\">[[${n}]]</li>\n</cache:fragment>")
            .page(
                "<ul>\n  <li th:replace=\"~{rows :: row}\"></li>\n  <li th:insert=\"~{rows :: row}\"></li>\n</ul>");

    fixture.rendersLikeStock("page", "ns", List.of(1, 2, 3));
  }
}
