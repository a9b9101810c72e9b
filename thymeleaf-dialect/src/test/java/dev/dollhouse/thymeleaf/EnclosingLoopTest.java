package dev.dollhouse.thymeleaf;

import static dev.dollhouse.thymeleaf.Fixture.TICK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.ItemMessages;
import com.google.common.collect.Iterators;
import dev.dollhouse.thymeleaf.Fixture.Language;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.thymeleaf.engine.IterationStatusVar;

/** A {@code th:each} around a block gives what Thymeleaf alone gives, whoever runs the loop. */
class EnclosingLoopTest {
  private static final String ON = "cache:ttl=\"1h\" cache:ignore=\"probe\"";

  private static final String PARTS =
      """
      <b th:fragment="card(item)" ON>[[${item.name}]]@</b>
      <b th:fragment="two(x, label)" ON cache:key="${x.name}">[[${label}]] [[${x.name}]]@</b>
      <b th:fragment="plain" ON>[[${x.name}]] [[${xStat.odd}]]@</b>
      <dd th:fragment="framed(item)" class="a">
        <!-- note --><hr> <b ON>[[${item.name}]] [[${#execInfo.templateNames}]]@</b>
      </dd>
      <b th:fragment="holed(item)" ON>@<i cache:hole>[[${item.name}]] [[${xStat.index}]]</i></b>
      <b th:fragment="uncached(item)">[[${item.name}]]</b>
      """;

  public record Item(String name) {}

  public static final class Helper {
    private int count;

    public String stripe(IterationStatusVar status) {
      return status.toString();
    }

    public int next() {
      return ++count;
    }
  }

  /**
   * A list that tells who looped over it: Thymeleaf asks for an iterator, and a cached loop copies
   * the list.
   */
  private static final class Items extends ArrayList<Item> {
    private static final long serialVersionUID = 1;

    private boolean iterated;

    Items(String... names) {
      super(Arrays.stream(names).map(Item::new).toList());
    }

    @Override
    public Iterator<Item> iterator() {
      iterated = true;
      return super.iterator();
    }
  }

  private static String expand(String source) {
    return source.replace("EACH", "th:each=\"x : ${xs}\"").replace("ON", ON).replace("@", TICK);
  }

  private static Fixture fixture(Language language, String page) {
    return new Fixture(language).template("parts", expand(PARTS)).page(expand(page));
  }

  private static Stream<Arguments> inBothLanguages(String... pages) {
    return Arrays.stream(Language.values())
        .flatMap(language -> Arrays.stream(pages).map(page -> Arguments.of(language, page)));
  }

  static Stream<Arguments> runAsCachedLoops() {
    return inBothLanguages(
        "<ul>\n  <li EACH class='a &amp; b'>\n    <b ON>[[${x.name}]]@</b>\n  </li>\n</ul>",
        "<p>\n  <i  class=a  EACH  id=b><b ON>[[${x.name}]]@</b></i>\n</p>",
        "<ul>\n <th:block EACH>\n <cache:fragment ttl=\"1h\" ignore=\"probe\">[[${x.name}]]@</cache:fragment></th:block></ul>",
        "<table>\n <tr data-th-each=\"x, s : ${xs}\"><td>a<td><br><b ON>[[${s.count}]] of [[${s.size}]] [[${s.last}]]@</b><td></tr></table>",
        "<div EACH><p><!-- a --></p></u><img ON th:alt=\"${x.name + probe.tick()}\"></div>",
        "<div EACH>(<b ON th:if=\"${xStat.index != 1}\" th:with=\"n=${x.name}\">[[${n}]]@</b>)</div>",
        "<div EACH><b ON cache:key=\"${x.name}\">@<i cache:hole>[[${x.name}]] [[${xStat.index}]]</i></b></div>",
        "<div EACH><b ON>[[${helper.stripe(xStat)}]]@</b></div>",
        "<div EACH><b ON>[[${x.name}]]@<i th:each=\"y : ${ {1, 2} }\"><u ON>[[${y}]]</u></i></b></div>",
        "<div th:each=\"y : ${ {1, 2} }\" th:id=\"${y}\"><div EACH><b ON>[[${y + x.name}]]@</b></div></div>",
        "<div th:remove=\"all-but-first\">\n <p EACH><b ON>[[${x.name}]]@</b></p>\n <p>mock</p></div>",
        "<div EACH><i th:replace=\"~{parts :: card(${x})}\" th:title=\"${x}\">mock</i></div>[[${item}]]",
        "<div EACH><i th:replace=\"parts :: card(item=${x})\"/></div>",
        "<div EACH>\n <i th:insert=\"~{parts :: card(${x})}\" id=\"a\">mock</i>\n</div>",
        "<div EACH><i id=\"a\" th:insert=\"~{parts :: card(${x})}\" /></div>",
        "<div EACH><th:block th:insert=\"~{parts :: card(${x})}\"/></div>",
        "<div EACH><i th:replace=\"~{parts :: two(${xStat.current}, ${x.name} + '!')}\"></i></div>",
        "<div EACH><i th:replace=\"~{parts :: two(label=${none}, x=${x})}\"></i></div>",
        "<div EACH><i th:replace=\"~{parts :: plain}\"></i></div>",
        "<dl EACH><i th:replace=\"~{parts :: framed(${x})}\"></i></dl>",
        "<div EACH><i th:replace=\"~{parts :: holed(${x})}\"></i></div>",
        "<div EACH><i th:replace=\"~{:: own}\"></i></div><p th:remove=\"all\"><b th:fragment=\"own\" ON>[[${x.name}]]@</b></p>");
  }

  static Stream<Arguments> leftToThymeleaf() {
    return inBothLanguages(
        "<div EACH th:id=\"${x.name}\"><b ON>[[${x.name}]]@</b></div>",
        "<div EACH>[[${x.name}]]<b ON>[[${x.name}]]@</b></div>",
        "<div EACH><b ON>[[${x.name}]]@</b><b ON>[[${x.name}]]</b></div>",
        "<div EACH><b ON th:with=\"n=${helper.next()}\">[[${n}]] [[${helper.next()}]]@</b></div>",
        "<div EACH><i th:replace=\"~{parts :: two(${x}, ${helper.next()})}\"></i></div>",
        "<div EACH><i th:replace=\"~{parts :: two(${x}, ${#ids.seq('a')})}\"></i></div>",
        "<div EACH><i th:replace=\"~{parts :: ${xStat.first ? 'card' : 'uncached'}(${x})}\"></i></div>",
        "<div EACH><b ON th:if=\"${x.name().length() > 0}\">[[${x.name}]]@</b></div>",
        "<div th:object=\"${helper}\"><p EACH><i th:replace=\"~{parts :: two(${x}, *{next()})}\"></i></p></div>",
        "<div EACH><i th:replace=\"~{parts :: uncached(${x})}\"></i></div>");
  }

  @ParameterizedTest
  @MethodSource
  void runAsCachedLoops(Language language, String page) {
    assertThat(isIteratedByThymeleaf(fixture(language, page))).isFalse();
  }

  @ParameterizedTest
  @MethodSource
  void leftToThymeleaf(Language language, String page) {
    assertThat(isIteratedByThymeleaf(fixture(language, page))).isTrue();
  }

  /** Renders several lists, and checks that the last is all hits. */
  private static boolean isIteratedByThymeleaf(Fixture fixture) {
    for (String names : List.of("a b", "c a <d> b", "", "e", "c a <d> b")) {
      fixture.probe.calls.set(0);
      check(fixture, new Items(names.isEmpty() ? new String[0] : names.split(" ", -1)));
    }
    var items = new Items("c", "a", "<d>", "b");
    fixture.probe.calls.set(0);
    var unused = fixture.render("xs", items, "helper", new Helper());
    assertThat(fixture.probe.calls).hasValue(0);
    return items.iterated;
  }

  private static void check(Fixture fixture, Object items) {
    assertThat(fixture.render("xs", items, "helper", new Helper()))
        .isEqualTo(
            fixture.stock.process("page", fixture.context("xs", items, "helper", new Helper())));
  }

  @Test
  void takesMapsArraysAndAnythingElse() {
    Fixture fixture =
        fixture(Language.SPEL, "<p>\n <div EACH><b ON>[[${x}]] [[${xStat.size}]]</b></div></p>");
    Iterable<String> iterable = () -> List.of("a", "b").iterator();

    for (Object items :
        Arrays.asList(
            List.of("a"),
            new TreeMap<>(Map.of("a", 1, "b", 2)),
            new String[] {"a", null},
            new int[] {1, 2},
            iterable,
            "one",
            null)) {
      assertThat(fixture.engine.process("page", fixture.context("xs", items)))
          .isEqualTo(fixture.stock.process("page", fixture.context("xs", items)));
    }
  }

  @Test
  void readsACursorThatReusesItsRowOneRowAtATime() {
    Fixture fixture = fixture(Language.SPEL, "<i EACH><b ON>[[${x.get()}]]</b></i>");
    var row = new AtomicInteger();

    for (int i = 0; i < 2; i++) {
      Iterator<AtomicInteger> cursor =
          Iterators.transform(
              List.of(1, 2).iterator(),
              id -> {
                row.set(id);
                return row;
              });
      assertThat(fixture.render("xs", cursor)).isEqualTo("<i><b>1</b></i><i><b>2</b></i>");
    }
  }

  @Test
  void aConditionSeesWhatEarlierBodiesDidToItsArgument() {
    String block =
        "ON th:unless=\"${#sets.contains(seen, x)}\">[[${x}]][[${seen.add(x) ? '' : '?'}]]</b>";
    for (String page : List.of("<th:block EACH><b " + block + "</th:block>", "<b EACH " + block)) {
      Fixture fixture = fixture(Language.SPEL, page);

      for (int i = 0; i < 3; i++) {
        assertThat(fixture.render("xs", List.of("a", "a", "b"), "seen", new HashSet<>()))
            .isEqualTo("<b>a</b><b>b</b>");
      }
    }
  }

  @Test
  void aMessageResolverSeesEachItem() {
    String inner = "<i th:each=\"x : ${ {'c', 'd'} }\">[[#{item}]]</i>";
    for (String page :
        List.of(
            "<p EACH><b ON>[[#{item}]]@</b></p>",
            "<b EACH ON>[[#{item}]]@</b>",
            "<p ON>" + inner + "</p>")) {
      Fixture fixture = new Fixture(Language.SPEL);
      fixture.engine.setMessageResolver(new ItemMessages());
      fixture.stock.setMessageResolver(new ItemMessages());
      fixture.page(expand(page));

      for (List<String> items : List.of(Arrays.asList(null, "a"), Arrays.asList("a", null, "b"))) {
        check(fixture, items);
      }
    }
  }

  @Test
  void anArgumentFailsAtTheLineOfItsInclusion() {
    Fixture fixture =
        fixture(
            Language.SPEL,
            "<p EACH>\n\n<i th:replace=\"~{parts :: two(${x}, ${x.name})}\"></i></p>");
    check(fixture, new Items("a"));

    assertThatThrownBy(() -> fixture.render("xs", List.of(1))).hasMessageContaining("line 3");
  }

  @Test
  void followsAFragmentThatIsReloadedByItself() {
    Fixture fixture =
        fixture(Language.SPEL, "<p EACH><i th:replace=\"~{parts :: card(${x})}\"></i></p>");
    assertThat(isIteratedByThymeleaf(fixture)).isFalse();

    fixture.templates.put("parts", expand("<u th:fragment=\"card(y)\" ON>[[${y.name}]]@</u>"));
    var templates = fixture.engine.getCacheManager().getTemplateCache();
    templates.keySet().stream()
        .filter(key -> key.getTemplate().equals("parts"))
        .toList()
        .forEach(templates::clearKey);

    assertThat(isIteratedByThymeleaf(fixture)).isFalse();
  }

  @Test
  void aWrongCallFailsOnlyIfTheLoopHasItems() {
    Fixture fixture =
        fixture(Language.SPEL, "<p EACH><i th:replace=\"~{parts :: two(${x})}\"></i></p>");

    assertThat(fixture.render("xs", List.of())).isEmpty();
    assertThatThrownBy(() -> fixture.render("xs", new Items("a")))
        .hasMessageContaining("declares 2 parameters");
  }

  @Test
  void anotherDialectStillDecidesWhetherTheBlockIsShown() {
    for (String body :
        List.of(
            "<b my:guard ON>secret</b>",
            "<i my:guard th:replace=\"~{parts :: card(${x})}\"></i>",
            "<i my:guard><b ON>secret</b></i>")) {
      Fixture fixture = new Fixture(Language.SPEL);
      fixture.engine.addDialect(guardDialect());
      fixture.template("parts", expand(PARTS)).page(expand("<p EACH>" + body + "</p>"));

      for (int i = 0; i < 2; i++) {
        assertThat(fixture.render("xs", new Items("a"), "allowed", true)).contains("<b>");
        assertThat(fixture.render("xs", new Items("a"))).isEqualTo("<p></p>");
      }
    }
  }

  /** {@code my:guard} runs before blocks do, as {@code sec:authorize} does. */
  private static AttributeDialect guardDialect() {
    return new AttributeDialect(
        "guard",
        100,
        (context, element) -> {
          if (!context.containsVariable("allowed")) {
            element.removeElement();
          }
        });
  }
}
