package dev.dollhouse.scenarios.jsp;

import dev.dollhouse.scenarios.site.Warnings;
import java.time.Instant;
import java.util.Date;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tags inside a block that look for a tag outside it. */
class ParentTagTest extends JspSite {
  private static final String NO_SESSION = "<%@ page session='false' %>";

  @BeforeAll
  void writeTag() {
    tag("item", "<site:item/>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      <site:list><cache:fragment ttl="1h"><site:item/><site:item/></cache:fragment></site:list>                  | items=2
      <site:list><cache:each var="n" items="1,2,3" ttl="1h"><site:item/></cache:each></site:list>                | items=3
      <c:forEach items="a,b"><cache:fragment ttl="1h"><site:item/></cache:fragment></c:forEach>                  | ab
      <c:forEach items="a,b"><cache:fragment ttl="1h"><t:item/></cache:fragment></c:forEach>                     | ab
      <c:url value="/p"><cache:each var="n" items="1,2" ttl="1h"><c:param name="n" value="${n}"/></cache:each></c:url> | /shop/p?n=1&n=2
      """)
  void aTagThatWorksWithOneOutsideRunsOnEveryVisit(String source, String html) {

    String view = page(NO_SESSION + source);

    for (int visit = 0; visit < 3; visit++) {
      guest().get(view).shows(html);
    }
    Warnings.assertOne(view + ".jsp:1", "Put both tags inside the block");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      <c:forEach items="a"><cache:fragment ttl="1h"><c:url value="/p"><c:param name="id" value="7"/></c:url></cache:fragment></c:forEach> | /shop/p?id=7
      <c:url value="/p"><c:param name="id"><cache:fragment ttl="1h">7</cache:fragment></c:param></c:url>         | /shop/p?id=7
      <site:list><cache:fragment ttl="1h"><fmt:formatNumber value="7" pattern="0"/> </cache:fragment></site:list> | 7 items=0
      <site:list><cache:fragment ttl="1h"><cache:fragment ignore="site:print" ttl="1h"><site:print name="x"/> </cache:fragment></cache:fragment></site:list> | null items=0
      <c:if test="true"><cache:fragment ignore="site:item" ttl="1h">a<site:item/></cache:fragment></c:if>                           | a
      """)
  void aBlockThatPartsNoTagsIsCached(String source, String html) {
    cachedAs(page(NO_SESSION + source), html);
  }

  @Test
  void aQueryInALoopIsCachedThoughItLooksForATransaction() {
    String view =
        page(
            NO_SESSION
                + """
        <%@ taglib prefix="sql" uri="jakarta.tags.sql" %>
        <c:forEach items="a"><cache:fragment ttl="1h">
          <sql:query var="found" dataSource="jdbc:h2:mem:,org.h2.Driver">select 7</sql:query>
          ${found.rowsByIndex[0][0]}<c:remove var="found" scope="page"/>
        </cache:fragment></c:forEach>""");

    cachedAs(view, "7");
  }

  @Test
  void aBlockAroundBothTagsIsCachedThoughTheOneBetweenThemIsNot() {
    String view =
        page(
            """
        <%@ page session="false" %><cache:fragment ttl="1h"><c:url value="/p">
              <cache:fragment ttl="1h"><c:param name="id" value="${param.id}"/></cache:fragment>
            </c:url></cache:fragment>""");

    cachedAs(view + "?id=1", "/shop/p?id=1");
    cachedAs(view + "?id=2", "/shop/p?id=2");
    Warnings.assertOne(view + ".jsp:2");
  }

  @Test
  void anEntryMadeWithoutTheOuterTagIsNotUsedInsideIt() {
    tag("cachedItem", "<cache:fragment ignore='site:item' ttl='1h'><site:item/></cache:fragment>");
    String view = page("<t:cachedItem/><site:list><t:cachedItem/></site:list>");

    guest().get(view).shows("items=1");
    guest().get(view).shows("items=1");
    Warnings.assertOne("cachedItem.tag:1");
  }

  @Test
  void formattingTwoTagFilesDeepFollowsTheCallersTimeZone() {
    tag("hour", "<fmt:formatDate value='${opens}' pattern='HH'/>");
    tag("cachedHour", "<cache:fragment ttl='1h'><t:hour/></cache:fragment>");
    String view =
        page(
            "<fmt:setLocale value='en' scope='request'/><fmt:timeZone value='${param.zone}'><t:cachedHour/></fmt:timeZone>");

    cachedAs(view + "?zone=Asia/Tokyo", Map.of("opens", Date.from(Instant.EPOCH)), "09");
    cachedAs(view + "?zone=America/Lima", "19");
  }
}
