package dev.dollhouse.scenarios.lazy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Login;
import dev.dollhouse.scenarios.site.Visitor;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JspLazyTest extends LazySuite {
  JspLazyTest() {
    super(BlogSite.JSP);
  }

  @Test
  void aTagThatCatchesTheFailureIsNotStored() throws IOException {
    BlogSite.JSP.write(
        site,
        "catch",
        "<cache:fragment ttl='1h'><c:catch>${posts}</c:catch>later</cache:fragment>");
    for (int i = 0; i < 2; i++) {
      site.guest().get("/lazy/fail?how=other&view=catch").shows("later").hadHits(0);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "loop; <cache:each var='p' items='${posts}' ttl='1h'>${p.reader}</cache:each>",
        "cards; <c:forEach var='p' items='${posts}'><cache:fragment ttl='1h'>${p.reader}</cache:fragment></c:forEach>"
      })
  void anItemsGetterThatAsksForTheUserKeysTheBlockAroundIt(String view, String items)
      throws IOException {
    BlogSite.JSP.write(site, view, "<cache:fragment ttl='1h'>" + items + "</cache:fragment>");
    String url = "/lazy/posts?page=1&view=" + view;
    for (String name : List.of("ann", "bob")) {
      Visitor user = site.signIn(new Login(name, name));
      user.get(url).shows(name);
      assertThat(queriesOf(() -> user.get(url).shows(name).wasHit())).isZero();
    }
  }

  @Test
  void everyWayToNameItInElGivesTheValue() throws IOException {
    String body =
        "${empty posts} ${fn:length(posts)} ${requestScope.posts[0].title} ${requestScope['posts'].size()}"
            + " ${posts.stream().map(p -> p.title).toList()} ${(x -> requestScope.posts[x].title)(0)};";
    BlogSite.JSP.write(
        site, "ways", body + "<cache:fragment ttl='1h'>" + body + "</cache:fragment>");
    for (int page : List.of(1, 2)) {
      String html = "false 1 Post # 1 [Post #] Post #;".replace("#", "" + page).repeat(2);
      site.guest().get("/lazy/posts?view=ways&page=" + page).shows(html);
      site.guest().get("/lazy/posts?view=ways&page=" + page).shows(html).wasHit();
    }
  }
}
