package dev.dollhouse.scenarios.jsp;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Edits of each kind of file that a block's output comes from. */
class EditTest extends JspSite {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      static.jspf             | <%@ include file="/static.jspf" %>
      dynamic.jsp             | <jsp:include page="/dynamic.jsp"/>
      imported.jsp            | <c:import url="/imported.jsp"/>
      WEB-INF/tags/called.tag | <t:called/>
      """)
  void anEditOfWhatABlockBringsInShows(String file, String use) throws IOException {
    file(file, "Winter");

    editShows(page("<cache:fragment ttl='1h'>" + use + "</cache:fragment>"), file);
  }

  @Test
  void anEditOfABlockInATagFileShows() throws IOException {
    tag("season", "<cache:fragment ttl='1h'>Winter</cache:fragment>");

    editShows(page("<t:season/>"), "WEB-INF/tags/season.tag");
  }

  @Test
  void anEditOfATagFileReachesEveryPageThatSharesItsBlock() throws IOException {
    tag("shared", "<cache:fragment ttl='1h'>Winter</cache:fragment>");
    String other = page("Other <t:shared/>");
    String view = page("<t:shared/>");
    cachedAs(view, "Winter");
    guest().get(other).shows("Other Winter").wasHit();

    site().editFile("WEB-INF/tags/shared.tag", "Winter", "Summer");

    cachedAs(view, "Summer");
    guest().get(other).shows("Other Summer").wasHit();
  }

  @Test
  void anEditOfABlockInAStaticIncludeShows() throws IOException {
    file("block.jspf", "<cache:fragment ttl='1h'>Winter</cache:fragment>");

    editShows(page("<%@ include file='/block.jspf' %>"), "block.jspf");
  }

  @Test
  void anEditOfATagFileThatAnotherCallsShows() throws IOException {
    tag("inner", "Winter");
    tag("outer", "<t:inner/>");

    editShows(
        page("<cache:fragment ttl='1h'><t:outer/></cache:fragment>"), "WEB-INF/tags/inner.tag");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      behind.jspf             | <%@ include file="/behind.jspf" %>
      WEB-INF/tags/behind.tag | <t:behind/>
      """)
  void anEditBehindADynamicIncludeShows(String file, String use) throws IOException {
    file(file, "Winter");

    editShows(
        page(
            "<cache:fragment ttl='1h'><jsp:include page='/"
                + page(use)
                + ".jsp'/></cache:fragment>"),
        file);
  }

  @Test
  void anEditOfABodyThatATagFileCachesShows() throws IOException {
    tag("wrapper", "<cache:fragment ttl='1h'><jsp:doBody/></cache:fragment>");
    String view = page("<t:wrapper>Winter</t:wrapper>");

    editShows(view, view + ".jsp");
  }

  @Test
  void blocksThatSwapPlacesDoNotSwapEntries() throws IOException {
    String a = "<cache:fragment ttl='1h'>a</cache:fragment>";
    String b = "<cache:fragment ttl='1h'>b</cache:fragment>";
    String view = page(a + b);
    cachedAs(view, "ab");

    site().edit(view, a + b, b + a);

    guest().get(view).shows("ba");
  }

  private void editShows(String view, String file) throws IOException {
    cachedAs(view, "Winter");

    site().editFile(file, "Winter", "Summer");

    cachedAs(view, "Summer");
  }
}
