package dev.dollhouse.thymeleaf;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Templates as editors save them and people paste them cache like clean ones. */
class SavedTemplatesTest {
  private static final String CLEAN =
      """
      <h1>家具</h1>
      <p cache:ttl="~1~hour~" cache:key="~${id}~,~'椅子'~" cache:ignore="~probe~,~商品~" cache:tags="~мебель~,~größe-${id}~">
        Größe [[${id}]] 🪑[(${probe.tick()})]
      </p>
      """;

  static Stream<String> templates() {
    String plain = CLEAN.replace('~', ' ');
    return Stream.of(
        plain,
        '\ufeff' + plain,
        plain.replace("\n", "\r\n"),
        plain.replace("\n", "\r"),
        plain.replace("hour", "HOUR").replace("мебель", "МЕБЕЛЬ"),
        plain.replace("cache:ttl", "CACHE:TTL").replace("cache:key", "Cache:Key"),
        plain.replace("cache:ttl", "DATA-CACHE-TTL").replace("cache:tags", "Data-Cache-Tags"),
        plain
            .replace("cache:", "")
            .replace("<p", "<CACHE:FRAGMENT")
            .replace("</p", "</Cache:Fragment"),
        CLEAN.replace("~", " \t "),
        CLEAN.replace("~", "\r\n  "),
        CLEAN.replace('~', '\u00a0'),
        CLEAN.replace('~', '\u3000'));
  }

  @ParameterizedTest(name = "{index}")
  @ValueSource(strings = {"\n", "\r\n", "\r", " \t\r\n", "\n\r\n"})
  void loopsAreLaidOutLikeThymeleafsOwn(String lineEnd) {
    String each = "th:each=\"n : ${names}\" cache:ttl=\"1h\" cache:ignore=\"probe\"";
    String html = "\ufeff<ul>\n  <li\n" + each + ">[[${n}]]" + Fixture.TICK + "</li>\n</ul>";
    String text = "\ufeff[# " + each + "]\n  - [[${n}]]" + Fixture.TICK + "\n  [/]\n";
    Fixture fixture =
        new Fixture()
            .template("Möbel (copy 2)/家具.html", html.replace("\n", lineEnd))
            .template("mail.txt", text.replace("\n", lineEnd));
    List<String> names = List.of("椅子", "стол", "🪑");

    assertThat(fixture.rendersLikeStock("Möbel (copy 2)/家具.html", "names", names)).isEqualTo(3);
    assertThat(fixture.rendersLikeStock("mail.txt", "names", names)).isEqualTo(3);
  }

  @ParameterizedTest(name = "{index}")
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void aHoleIsFoundAgainOnAHit(String end) {
    String source =
        "\ufeff<p cache:ttl='1h' cache:ignore='probe'>家具\n"
            + Fixture.TICK
            + "<CACHE:HOLE\n>[[${n}]]\n</CACHE:HOLE></p>";
    Fixture fixture = new Fixture().page(source.replace("\n", end));

    for (int n = 1; n <= 2; n++) {
      assertThat(fixture.render("n", n)).isEqualTo("\ufeff<p>家具" + end + n + end + "</p>");
    }
    assertThat(fixture.probe.calls).hasValue(1);
  }

  public record Article(String id, int version) {}

  @ParameterizedTest(name = "{index}")
  @ValueSource(strings = {" A ", "a\u00a0", "a\ufeff", "a\u001f"})
  void aModelWhoseIdEndsInASpaceIsPurged(String id) {
    Fixture fixture =
        new Fixture().page(CLEAN.replace("~", "").replace("-${id}", "").replace("[[${id}]]", ""));
    var article = new Article(id, 1);
    assertThat(fixture.rendersLikeStock("page", "id", article)).isOne();
    fixture.cache.invalidate(article);
    assertThat(fixture.rendersLikeStock("page", "id", article)).isOne();
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("templates")
  void itRendersHitsAndIsPurged(String template) {
    Fixture fixture = new Fixture().page(template);
    assertThat(fixture.rendersLikeStock("page", "id", 7)).isOne();
    for (String tag : new String[] {"мебель", "Größe-7"}) {
      assertThat(fixture.rendersLikeStock("page", "id", 7)).isZero();
      fixture.cache.invalidate(tag);
      assertThat(fixture.rendersLikeStock("page", "id", 7)).as(tag).isOne();
    }
  }
}
