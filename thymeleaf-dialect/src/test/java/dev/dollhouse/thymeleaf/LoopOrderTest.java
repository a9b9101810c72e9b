package dev.dollhouse.thymeleaf;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** A loop keys its items in advance, although one item may change what the next one reads. */
class LoopOrderTest {
  private static final String ITEM = "<p th:each=\"p : ${ps}\" cache:ttl=\"1h\"";

  private final Fixture fixture = new Fixture();

  /** Keys by its content. */
  public static final class Gap {
    private boolean open;

    public boolean isOpen() {
      return open;
    }

    public String widen() {
      open = true;
      return "";
    }

    public String close() {
      String line = open ? "-" : "";
      open = false;
      return line;
    }
  }

  private String render(String... items) {
    return fixture.render("ps", List.of(items), "gap", new Gap()).replaceAll("</?p>", "");
  }

  @Test
  void aHitFollowsWhatAnUncachedItemChanged() {
    fixture.page(
        ITEM + " cache:if=\"${p != 'ad'}\">[[${p == 'ad' ? gap.widen() : p + gap.open}]]</p>");

    assertThat(render("aa", "bb")).isEqualTo("aafalsebbfalse");
    assertThat(render("aa", "ad", "bb")).isEqualTo("aafalsebbtrue");
    assertThat(render("aa", "bb")).isEqualTo("aafalsebbfalse");
  }

  @Test
  void aHitFollowsWhatAHoleChanged() {
    fixture.page(
        ITEM
            + ">[[${p + gap.open}]]<th:block th:if=\"${p == 'ad'}\">"
            + "<cache:hole>[[${gap.widen()}]]</cache:hole></th:block></p>");

    assertThat(render("aa", "bb")).isEqualTo("aafalsebbfalse");
    for (int i = 0; i < 2; i++) {
      assertThat(render("ad", "bb")).isEqualTo("adfalsebbtrue");
    }
  }

  @Test
  void aMissIsNotStoredUnderTheKeyThatItHadEarlier() {
    fixture.page(
        ITEM + " cache:if=\"${p != 'ad'}\">[[${p == 'ad' ? gap.widen() : gap.close() + p}]]</p>");

    assertThat(render("aa")).isEqualTo("aa");
    assertThat(render("ad", "bb")).isEqualTo("-bb");
    assertThat(render("bb")).isEqualTo("bb");
  }

  @Test
  void itemsAfterAChangeThatTheyDoNotReadStillHit() {
    fixture.page(
        ITEM
            + " cache:if=\"${p != 'ad'}\" cache:ignore=\"probe\">[[${p == 'ad' ? gap.widen() : p + probe.tick()}]]</p>");

    assertThat(render("aa", "bb")).isEqualTo("aabb");
    assertThat(render("aa", "ad", "bb")).isEqualTo("aabb");
    assertThat(fixture.probe.calls).hasValue(2);
  }
}
