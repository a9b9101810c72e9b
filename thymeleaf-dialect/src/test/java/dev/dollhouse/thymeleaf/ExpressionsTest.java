package dev.dollhouse.thymeleaf;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import dev.dollhouse.thymeleaf.Fixture.Language;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.thymeleaf.context.Context;
import org.thymeleaf.exceptions.TemplateProcessingException;

/**
 * Each snippet gives in a block what Thymeleaf alone gives, errors included, while each of its
 * values changes in turn. Values that it has seen before are hits.
 */
@Tag("slow")
public class ExpressionsTest {
  public enum Size {
    SMALL,
    LARGE
  }

  public record Maker(String name, Maker parent) {}

  public static class Item {
    public static final int LIMIT = 5;

    public String label;
    private String name;
    private long stock;
    private BigDecimal price;
    private boolean onSale;
    private Maker maker;

    public String getName() {
      return name;
    }

    public long getStock() {
      return stock;
    }

    public BigDecimal getPrice() {
      return price;
    }

    public boolean isOnSale() {
      return onSale;
    }

    public Maker getMaker() {
      return maker;
    }

    public String getTitle() {
      return name + "!";
    }

    public String getBroken() {
      throw new IllegalStateException("Broken on purpose");
    }

    public String pad(long width) {
      return name + " " + width;
    }

    public String join(String... parts) {
      return name + String.join("-", parts);
    }

    public String pick(int number) {
      return "int " + number;
    }

    public String pick(String text) {
      return "text " + text;
    }

    public String pick(Object other) {
      return "object " + other;
    }

    public static String twice(String text) {
      return text + text;
    }

    @Override
    public String toString() {
      return name + " by " + maker;
    }
  }

  private static final String ITEM = Item.class.getName();

  private static final String IN_BOTH =
      """
      [[${item.name}]] [[${item.label}]] [[${item.title}]] [[${item.getName()}]] [[${item}]]
      [[${item.maker.name}]]
      [[${item.maker.parent.name}]]
      [[${item.broken}]]
      [[${item.missing}]]
      [[${nothing.name}]]
      [[${item.pad(n)}]] [[${item.pad(item.stock)}]] [[${item.join('a b', text)}]]
      [[${item.pick(n)}]] [[${item.pick(text)}]] [[${item.pick(size)}]]
      [[${item['name']}]] [[${row.a}]] [[${row['b']}]] [[${list[0]}]] [[${list[n - n]}]] [[${array[1]}]]
      [[${row.c}]]
      [[${row[text]}]] [[${row.get(text)}]] [[${row.size()}]] [[${list.size()}]] [[${array.length}]]
      [[${n + 1}]] [[${n * 2 - item.stock}]] [[${item.price * n}]] [[${n / 2}]] [[${n % 2}]] [[${-n}]]
      [[${n * 2147483647}]] [[${n + 2147483647 + item.stock}]] [[${-n / 2}]] [[${-n % 2}]] [[${item.stock / n}]]
      [[${n / (n - n)}]]
      [[${item.stock % (n - n)}]]
      [[${list[n + 50]}]]
      [[${list[n - n - 1]}]]
      [[${row['size']}]] [[${row['no such']}]] [[${row[n + 0]}]] [[${row['si' + 'ze']}]]
      <b th:with="k='size'">[[${row[k + '']}]] [[${row[k]}]]</b>
      [[${'a b' + n + text}]] [[${1 + 2 * n}]] [[${(1 + 2) * n}]] [[${n - 1 - 1}]] [[${'to ' + item}]]
      [[${n > 2}]] [[${item.stock <= n}]] [[${item.price gt 10}]] [[${n == item.stock}]] [[${n != 2.0}]]
      [[${text == 'ab'}]] [[${text < 'bb'}]] [[${size.name() == 'SMALL'}]] [[${size == size}]]
      [[${item.maker == other}]] [[${item.maker != null}]] [[${null == nothing}]] [[${nothing == n}]]
      [[${item.onSale and n > 2}]] [[${item.onSale or text == 'ab'}]] [[${!item.onSale}]] [[${not (n > 2)}]]
      [[${item.maker.parent != null && item.maker.parent.name != 'xy'}]]
      [[${item.onSale ? item.name : text}]] [[${n > 2 ? 'big' : n > 1 ? 'two' : 'small'}]]
      [[${text ? 'yes' : 'no!'}]]
      [[${nothing or text}]]
      [[${#strings.toUpperCase(text)}]] [[${#strings.isEmpty(text)}]] [[${#strings.abbreviate(item, 5)}]]
      [[${#numbers.formatDecimal(item.price, 1, 2)}]] [[${#temporals.format(day, 'd MMMM')}]] [[${#locale}]]
      [[${#lists.size(list)}]] [[${#lists.contains(list, text)}]] [[${#strings.listJoin(list, ', ')}]]
      [[${text.length() + text.toUpperCase()}]] [[${day.year}]] [[${day.plusDays(n).isAfter(day)}]]
      [[${#ctx.variableNames}]] [[${#ctx.getVariable('text')}]] <b th:with="x=${n}">[[${#vars.x}]]</b>
      <b th:if="${n}">n</b><b th:if="${text}">text</b><b th:unless="${item.maker.parent}">top</b>
      <b th:if="${n} > 2">big</b><b th:if="${item.maker} == ${other}">same</b><b th:if="${other} != null">set</b>
      <b th:text="|${text} and ${item}|" th:title="${item.maker.parent} ?: 'none'"></b>
      <b th:class="${item.onSale} ? ${text} : ${n}" th:attr="data-a=${item.stock}" th:hidden="${item.onSale}"></b>
      <a th:href="@{http://localhost/{id}(id=${n}, q=${list}, r=${array}, s=${item})}"></a>
      <b th:each="x, s : ${list}">[[${x}]] [[${s.index}]] [[${s.last}]] [[${s.current}]] [[${s}]]</b>
      <b th:each="x : ${row}">[[${x.key}]]=[[${x.value}]]</b><i th:each="x : ${array}">[[${x}]]</i>
      <b th:each="x : ${list.stream()}">[[${x}]] [[${xStat.size}]]</b><i th:each="x : ${n}">[[${x}]]</i>
      <b th:each="x : ${#numbers.sequence(1, n)}">[[${item.pad(x)}]]</b><i th:each="x : ${nothing}">x</i>
      <b th:each="x : ${list}" th:if="${list}" th:title="${list}"><i th:each="y : ${list}">[[${x + y}]]</i></b>
      <b th:each="x : ${item.onSale} ? ${list} : ${array}">[[${x}]]</b>
      <b th:each="x : ${list}" th:insert="~{parts :: two(${list}, ${n})}"></b>
      <b th:with="a=${item.maker}, b=${n} + 1, c=${a.name}">[[${a.parent}]] [[${item.pick(b)}]] [[${c}]]</b>
      <b th:with="a=${n}, b=${item.stock}">[[${item.pad(a)}]] [[${item.pad(b)}]]</b>
      <b th:replace="~{parts :: two(${item.maker}, ${other})}"></b><b th:replace="~{parts :: two(${n}, ${list.size()})}"></b>
      <b th:with="f=~{parts :: two(${item.maker}, ${text})}"><i th:replace="${f}"></i></b>
      <b th:object="${item}">[[*{name}]] [[*{maker.name}]] [[*{pad(stock)}]] [[${#object.label}]] [[*{{price}}]]</b>
      [[*{text}]] [[${{n}}]] [[${item.__${field}__}]] [(${text})]
      <b th:switch="${size.name()}"><i th:case="'SMALL'" th:if="${size.name()}">s</i><i th:case="*">l</i></b>
      <b th:switch="${item.maker}"><i th:case="${other}">same</i><i th:case="*">other</i></b>
      <script th:inline="javascript">f([[${item.maker}]], [[${text}]], /*[[${list}]]*/ 0, [(${n})]);</script>
      <script th:inline="javascript">[# th:each="x : ${list}"]g([[${x}]]);[/] [# th:insert="~{parts :: two(${n}, 1)}"/]</script>
      <i th:each="y : ${none}"></i><b th:each="x : ${text}">[[${x}]]</b>
      <b th:each="x, s : ${list}"><i th:each="y : ${none}"></i><i th:replace="~{parts :: two(${x}, ${s})}"></i></b>
      <b th:each="x, s : ${makers}"><i th:with="m=${other}, at=${s}">[[${m.name}]] [[${at.index}]] [[${at.current.name}]]</i></b>
      <b th:each="x : ${makers}"><i th:replace="~{parts :: box(~{parts :: two(${x}, 1)})}"></i></b>
      <b th:each="x : ${makers}" th:with="f=~{parts :: two(${x}, 1)}"><i th:replace="${f}"></i></b>
      <b th:with="x=${item}"><i th:replace="~{parts :: box(~{parts :: box(~{parts :: two(${x}, 1)})})}"></i></b>
      <b th:if="${item.name}" th:text="${item.__${field}__}"></b>
      <b th:if="${counter}">some</b>
      <b th:if="${text}"><!-- [[${text}]] --></b>
      <b th:each="x : ${list}" cache:ttl="1h" th:with="m=${item.maker}">[[${x}]] [[${xStat.odd}]] [[${m.name}]]</b>
      <b th:with="x=${item.maker}"><i cache:ttl="1h" cache:key="${x}">[[${x.name}]] [[${item.title}]]</i></b>
      """;

  private static final String IN_SPEL =
      """
      [[${item.maker.parent?.name}]] [[${nothing?.name ?: text}]] [[${text ?: 'none'}]] [[${'it''s'}]]
      [[${T(ITEM).twice(text)}]] [[${T(ITEM).LIMIT + n}]] [[${T(java.lang.Math).max(n, 2)}]]
      [[${list.?[#this != 'ab']}]] [[${list.![length()]}]] [[${ {n, text} }]] [[${text matches 'a.'}]]
      <b th:each="x : ${list.![toUpperCase()]}">[[${new java.lang.String(x)}]] [[${x instanceof T(String)}]]</b>
      <b th:utext="${T(ITEM).twice(text)}"></b>
      """;

  private static final String IN_OGNL =
      """
      [[${@ITEM@twice(text)}]] [[${@ITEM@LIMIT + n}]] [[${list.size}]] [[${row.size}]] [[${'a' + text}]]
      [[${list.{? #this != 'ab'}}]] [[${text in list}]] [[${nothing || n}]] [[${text && item}]]
      <b th:utext="${@ITEM@twice(text)}"></b>
      """;

  static Stream<Arguments> snippets() {
    return Stream.of(Language.values())
        .flatMap(
            language ->
                (IN_BOTH + (language == Language.SPEL ? IN_SPEL : IN_OGNL))
                    .replace("ITEM", ITEM)
                    .lines()
                    .map(snippet -> Arguments.of(language, snippet)));
  }

  private static final int CHANGES = 15;

  /** Returns fresh variables, in which the value with this number differs from the usual. */
  private static Context context(Fixture fixture, int change) {
    var item = new Item();
    item.name = change == 1 ? "Cot" : "Bed";
    item.label = change == 2 ? "new" : "old";
    item.stock = change == 3 ? 9 : 2;
    item.price = new BigDecimal(change == 4 ? "1200.5" : "9.99");
    item.onSale = change == 5;
    item.maker =
        new Maker(change == 6 ? "Elm" : "Oak", change == 7 ? null : new Maker("Wood", null));
    var row = new LinkedHashMap<String, Object>();
    row.put("a", change == 8 ? null : 1);
    row.put(change == 9 ? "c" : "b", "two");
    Context context =
        fixture.context(
            "item",
            item,
            "other",
            change == 10 ? new Maker("Ash", null) : item.maker,
            "row",
            row,
            "counter",
            new AtomicInteger(change == 11 ? 0 : 1),
            "none",
            List.of(),
            "makers",
            List.of(item.maker, new Maker("Fir", null)),
            "n",
            change == 11 ? 3 : 2,
            "text",
            change == 12 ? "" : change == 13 ? "false" : "ab",
            "list",
            change == 14 ? List.of("x", "y", "z") : List.of("ab", "cd"),
            "array",
            new int[] {1, change == 14 ? 7 : 2},
            "size",
            change == 9 ? Size.LARGE : Size.SMALL,
            "field",
            change == 9 ? "label" : "name",
            "day",
            LocalDate.of(change == 8 ? 2031 : 2030, 3, 1));
    context.setLocale(change == CHANGES ? Locale.GERMANY : Locale.US);
    return context;
  }

  @ParameterizedTest
  @MethodSource("snippets")
  void aSnippetRendersAsItDoesUncached(Language language, String snippet) {
    var fixture = new Fixture(language);
    fixture.templates.put(
        "parts",
        "<u th:fragment=\"two(a, b)\">[[${a}]] [[${b}]] [[${a == b}]]</u>"
            + "<s th:fragment=\"box(c)\" th:insert=\"${c}\"></s>");
    fixture.page("<p cache:ttl=\"1h\" cache:ignore=\"probe\">" + snippet + Fixture.TICK + "</p>");

    for (int round = 0; round < 3; round++) {
      for (int change = 0; change <= CHANGES; change++) {
        Context plain = context(fixture, change);
        Context cached = context(fixture, change);
        String expected = outcome(() -> fixture.stock.process("page", plain));
        fixture.probe.calls.set(0);
        assertThat(outcome(() -> fixture.engine.process("page", cached)))
            .as("change " + change)
            .isEqualTo(expected);
        if (round == 2) {
          assertThat(fixture.probe.calls).as("renders for change " + change).hasValue(0);
        }
      }
    }
  }

  private static String outcome(Supplier<String> render) {
    try {
      return render.get();
    } catch (TemplateProcessingException e) {
      return "failed with " + Throwables.getRootCause(e).getClass();
    }
  }

  /** Counts the calls of its getter and its {@code toString}. */
  public static class Counted {
    private int calls;

    public int getValue() {
      calls++;
      return 1;
    }

    @Override
    public String toString() {
      return "text " + getValue();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[[${x}]]",
        "[[${x} ?: 'none']]",
        "<b th:title='|a ${x}|'></b>",
        "<a th:href='@{http://localhost/(q=${x})}'></a>",
        "<script th:inline='javascript'>f([[${x}]]);</script>"
      })
  void anObjectIsWrittenOnceOnAMissAndOnAHit(String snippet) {
    var fixture = new Fixture();
    fixture.page("<p cache:ttl=\"1h\">" + snippet + "</p>");
    String expected = fixture.stock.process("page", fixture.context("x", new Counted()));

    for (int visit = 0; visit < 2; visit++) {
      var x = new Counted();
      assertThat(fixture.render("x", x)).isEqualTo(expected);
      assertThat(x.calls).isOne();
    }
  }
}
