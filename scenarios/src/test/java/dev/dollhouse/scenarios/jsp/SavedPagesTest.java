package dev.dollhouse.scenarios.jsp;

import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Pages as editors save them and people paste them cache like clean ones. */
class SavedPagesTest extends JspSite {
  private static final String CLEAN =
      """
      <%@ page pageEncoding="UTF-8" %><%@ include file="/WEB-INF/page.jspf" %>
      <cache:fragment ttl="~1~hour~" vary="~path~,~header~:~x-plan~" ignore="~a~,~商品~"
                      tags="~мебель~,~größe~">
        Größe ${size} 家具
      </cache:fragment>
      """;

  private int saved;

  static Stream<String> pages() {
    String plain = CLEAN.replace('~', ' ');
    return Stream.of(
        plain,
        '\ufeff' + plain.replace("\n", "\r\n"),
        plain.replace("hour", "HOUR").replace("path", "PATH").replace("мебель", "МЕБЕЛЬ"),
        CLEAN.replace("~", "\r\n\t "),
        CLEAN.replace('~', '\u00a0'),
        CLEAN.replace('~', '\u3000'));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("pages")
  void itRendersHitsAndIsPurged(String source) {
    String view = "saved" + ++saved;
    file(view + ".jsp", source);

    cachedAs(view, Map.of("size", 7), "Größe 7 家具");
    cache().invalidate("мебель");
    cachedAs(view, "Größe 7 家具");
    cachedAs(view, Map.of("size", 8), "Größe 8 家具");
  }
}
