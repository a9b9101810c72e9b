package dev.dollhouse.scenarios.jsp;

import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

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
        plain.replace("\n", "\r"),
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

  @ParameterizedTest(name = "{index}")
  @ValueSource(strings = {"\r\n", "\r", " \t\n"})
  void loopsHolesAndEditsToIncludedPagesWork(String lineEnd) throws IOException {
    String folder = "saved" + ++saved + " (copy 2)/";
    String start = "\ufeff<%@ include\n file = '/WEB-INF/page.jspf' %>\n";
    String list =
        """
        <cache:each var="n" items="椅子,стол"
                    ttl=" 1H " if=" TRUE " stale=" 5 Min " name=" Карточка ">
          ${n} <jsp:include page="/%1$spart.jsp"/> <cache:hole page=" /%1$shole.jsp "/>
        </cache:each>
        """
            .formatted(folder);
    file(folder + "part.jsp", (start + "Größe").replace("\n", lineEnd));
    file(folder + "hole.jsp", (start + "${size}").replace("\n", lineEnd));
    String view = "saved" + saved;
    file(view + ".jsp", (start + list).replace("\n", lineEnd));

    guest().get(view, Map.of("size", 7)).shows("椅子 Größe 7 стол Größe 7").wasMiss();
    guest().get(view, Map.of("size", 8)).shows("椅子 Größe 8 стол Größe 8").wasHit();
    cache().invalidate("карточка");
    cachedAs(view, "椅子 Größe 8 стол Größe 8");
    site().editFile(folder + "part.jsp", "Größe", "Maß");
    cachedAs(view, "椅子 Maß 8 стол Maß 8");
  }
}
