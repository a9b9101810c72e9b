package dev.dollhouse.scenarios.stores;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.internal.store.Records;
import dev.dollhouse.scenarios.jsp.ServletJspViews;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.site.Visitor;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JspSharingTest extends SharingSuite {
  @Override
  Views views() {
    return new ServletJspViews();
  }

  @Test
  void aBlockThatIsAllOfAForEachMakesOneRoundTripForAllItems() throws Exception {
    a.site()
        .write(
            "each.jsp",
            """
        <%@ include file="/WEB-INF/page.jspf" %>
        <c:forEach var="n" items="${names}"><cache:fragment ttl="1h">${n};</cache:fragment></c:forEach>""");
    var model =
        Map.of(
            "names",
            List.of(new StringBuilder("a"), new StringBuilder("b"), new StringBuilder("c")));
    a.guest().get("each", model).shows("a;b;c;");
    a.settle();
    a.cache().engine().forgetNear();
    redis.countReads();

    a.guest().get("each").shows("a;b;c;").hadHits(3);
    assertThat(redis.reads()).isOne();

    // The later items are keyed before their turn, which must not change what the first one shows.
    model.get("names").get(0).append('2');
    a.cache().engine().forgetNear();
    a.guest().get("each").shows("a2;b;c;").hadHits(2);
  }

  @Test
  void aSessionIdThatACallIsGivenStaysOutOfTheStore() throws Exception {
    a.site()
        .write(
            "length.jsp",
            """
        <%@ taglib prefix="cache" uri="dollhouse.tags.cache" %>
        <cache:fragment name="length" ttl="1h">${text.append(pageContext.session.id).length()}</cache:fragment>""");
    Visitor visitor = a.guest().session("seen", "yes");

    visitor.get("length", request -> Map.of("text", new StringBuilder())).wasMiss();
    a.settle();

    assertThat(redis.keys())
        .anyMatch(key -> key.contains(":length:"))
        .filteredOn(key -> key.contains(Records.READS))
        .noneMatch(
            key -> new String(redis.bytes("GET", key), ISO_8859_1).contains(visitor.sessionId()));
  }
}
