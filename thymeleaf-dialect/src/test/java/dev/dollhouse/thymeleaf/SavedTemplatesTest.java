package dev.dollhouse.thymeleaf;

import static org.assertj.core.api.Assertions.assertThat;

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
        CLEAN.replace("~", " \t "),
        CLEAN.replace("~", "\r\n  "),
        CLEAN.replace('~', '\u00a0'),
        CLEAN.replace('~', '\u3000'));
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
