package dev.dollhouse.scenarios.lazy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.dollhouse.internal.dev.DevModeTracker;
import dev.dollhouse.report.Finding;
import dev.dollhouse.report.RequestReport;
import dev.dollhouse.scenarios.site.Jetty;
import dev.dollhouse.scenarios.site.Login;
import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.Site;
import dev.dollhouse.scenarios.site.Tomcat;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code cache.lazy} in Spring MVC's controllers, beside a site whose cache is off. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class LazySuite {
  private final BlogSite views;
  Site site;
  private Site off;

  LazySuite(BlogSite views) {
    this.views = views;
  }

  @BeforeAll
  final void start() throws Exception {
    // Thymeleaf compiles SpEL with the class loader that it first meets, and Tomcat's is stopped.
    Class.forName("org.thymeleaf.spring6.expression.SPELVariableExpressionEvaluator");
    site =
        views.start(
            views == BlogSite.JSP ? new Jetty() : new Tomcat(), builder -> builder.mode("dev"));
    off = views.start(new Jetty(), builder -> builder.enabled(false));
  }

  @BeforeEach
  final void reset() {
    site.reset();
    ((DevModeTracker) site.cache().engine().inspector()).reset();
    Warnings.take();
  }

  @AfterAll
  final void stop() throws Exception {
    site.close();
    off.close();
    Warnings.take();
  }

  static int queriesOf(Runnable requests) {
    Blog.QUERIES.set(0);
    requests.run();
    return Blog.QUERIES.get();
  }

  private void isSaved(String url, String html) {
    assertThat(queriesOf(() -> off.guest().get(url).shows(html))).isOne();
    assertThat(queriesOf(() -> site.guest().get(url).shows(html))).isOne();
    assertThat(queriesOf(() -> site.guest().get(url).shows(html).wasHit())).isZero();
  }

  private List<Finding> findings() {
    return site.cache().report().findings();
  }

  @Test
  void theControllerIsAConstantAndThePageIsInTheKey() {
    isSaved("/lazy/posts?page=1", "Post 1");
    isSaved("/lazy/posts?page=2", "Post 2");
    site.cache().invalidate("post");
    site.guest().get("/lazy/posts?page=1").wasMiss();
    Warnings.assertNone();
  }

  @Test
  void usersShareAnEntryUnlessTheCallAsksWhoTheyAre() {
    site.guest().get("/lazy/posts?page=1");
    for (String name : List.of("ann", "bob")) {
      Visitor user = site.signIn(new Login(name, name));
      user.get("/lazy/posts?page=1").wasHit();
      user.get("/lazy/mine").shows("by " + name);
      user.get("/lazy/mine").shows("by " + name).wasHit();
    }
    site.guest().get("/lazy/mine").shows("by nobody");
  }

  @Test
  void aLongPageArrivesWholeWhetherOrNotItLoads() {
    isSaved("/lazy/posts?page=1&view=long", BlogSite.MENU + "Post 1" + BlogSite.MENU);
  }

  @Test
  void twoBeansOfOneClassAreTwoConstants() {
    isSaved("/lazy/either?old=false", "Post 1");
    isSaved("/lazy/either?old=true", "Old 1");
  }

  @Test
  void aBlockInALayoutSavesThePagesQuery() {
    isSaved("/lazy/posts?page=1&view=framed", "<main>Post 1</main>");
    isSaved("/lazy/posts?page=2&view=framed", "<main>Post 2</main>");
  }

  @Test
  void formsAndConversionsBindToTheValue() {
    for (int day : List.of(1, 2)) {
      String url = "/lazy/issue?day=" + day;
      String html = off.guest().get(url).html();
      assertThat(html)
          .startsWith("0" + day + ".01.2030 <input")
          .contains("value=\"0" + day + ".01.2030\"");
      isSaved(url, html);
    }
    site.cache().invalidate("post");
    site.guest().get("/lazy/issue?day=1").wasMiss();
    Warnings.assertNone();
  }

  @Test
  void aSessionBeanInTheControllersFieldIsEachVisitorsOwn() {
    Visitor ann = site.guest();
    ann.get("/lazy/drafts?add=false").shows("0 drafts");
    ann.get("/lazy/drafts?add=false").shows("0 drafts");
    ann.get("/lazy/drafts?add=true").shows("1 drafts");
    ann.get("/lazy/drafts?add=true").shows("2 drafts");
    ann.get("/lazy/drafts?add=false").shows("2 drafts");
    site.guest().get("/lazy/drafts?add=false").shows("0 drafts").wasHit();
    assertThat(findings())
        .anySatisfy(
            finding ->
                assertThat(finding.evidence()).contains("reads `drafts`, which has no cache key"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRequestBeanInTheControllersFieldIsEachRequestsOwn(boolean early) {
    for (String name : List.of("ann", "ann", "bob", "bob", "ann")) {
      site.signIn(new Login(name, name)).get("/lazy/picks?early=" + early).shows("for " + name);
    }
    site.signIn(new Login("bob", "bob")).get("/lazy/picks?early=" + early).wasHit();
  }

  @Test
  void aPostLoadsItOnce() {
    String url = "/lazy/posts?page=1&view=both";
    assertThat(queriesOf(() -> site.guest().send("POST", url).shows("Post 1Post 1").hadHits(0)))
        .isOne();
  }

  @Test
  void aJsonViewGetsTheValueAndARedirectLoadsNothing() {
    site.guest().get("/lazy/json").shows("{\"posts\":[{\"id\":1,\"title\":\"Post 1\"}]}");
    assertThat(
            queriesOf(
                () ->
                    assertThat(site.guest().get("/lazy/redirect").headers("Location"))
                        .singleElement()
                        .asString()
                        .endsWith("/lazy/mine")))
        .isZero();
  }

  @ParameterizedTest
  @CsvSource({"missing, 404", "deleted, 410", "draft, 403", "checked, 423", "other, 500"})
  void aFailureGetsTheReplyThatTheControllersOwnWould(String how, int status) {
    for (Site each : List.of(site, off)) {
      Page eager = each.guest().get("/eager/fail?how=" + how);
      assertThat(eager.status()).isEqualTo(status);
      for (String view : List.of("list", "plain", "long")) {
        Blog.QUERIES.set(0);
        Page lazy = each.guest().get("/lazy/fail?how=" + how + "&view=" + view);

        assertThat(Blog.QUERIES).hasValue(1);
        assertThat(lazy.status()).isEqualTo(status);
        // The container's own error page quotes the URL.
        assertThat(lazy.anyBody().replaceAll("\\S*/fail\\S*", ""))
            .isEqualTo(eager.anyBody().replaceAll("\\S*/fail\\S*", ""));
        assertThat(String.valueOf(lazy.failure())).isEqualTo(String.valueOf(eager.failure()));
        for (String header : List.of("Content-Type", "Content-Language", "X-Section")) {
          assertThat(lazy.headers(header)).as(header).isEqualTo(eager.headers(header));
        }
      }
    }
  }

  @Test
  void aFailureUnderAPageRuleIsAnsweredAndNotStored() throws Exception {
    try (Site pages =
        views.start(new Jetty(), builder -> builder.set("dollhouse.pages", "/lazy/* 1h"))) {
      Visitor guest = pages.guest();
      for (Visitor each : List.of(guest, guest, pages.signIn(new Login("ann", "ann")))) {
        String html = off.guest().get("/lazy/posts?page=1&view=long").html();
        each.get("/lazy/posts?page=1&view=long").shows(html);
        Blog.QUERIES.set(0);
        Page page = each.get("/lazy/fail?how=draft&view=long");
        assertThat(page.status()).isEqualTo(403);
        assertThat(page.anyBody()).isEqualTo("Sorry: a draft");
        assertThat(Blog.QUERIES).hasValue(1);
      }
    }
  }

  @Test
  void theReportHasEachRequestsSql() {
    site.guest().get("/lazy/posts?page=1");
    site.guest().get("/lazy/posts?page=1");
    site.guest().get("/lazy/posts?page=1&view=plain");

    assertThat(site.cache().report().requests())
        .extracting(RequestReport::statements, RequestReport::sqlMillis)
        .containsExactly(tuple(1, 2.0), tuple(0, 0.0), tuple(1, 2.0));
  }

  @Test
  void aQueryThatOnlyHitsUseIsAFindingWithItsLine() {
    site.guest().get("/eager/posts?page=1");
    assertThat(findings()).isEmpty();
    for (String url : List.of("/eager/posts?page=1", "/eager/chained", "/eager/chained")) {
      site.guest().get(url);
    }

    assertThat(findings()).extracting(Finding::id).containsExactly("eager-query", "eager-query");
    assertThat(findings().get(0).toString())
        .contains("BlogController.java:", "`blog.page(page)` ran a SQL statement for `posts`")
        .contains("`model.addAttribute(\"posts\", cache.lazy(() -> blog.page(page)))`");
    assertThat(findings().get(1).fix())
        .contains("cache.lazy(() -> blog.find(\"tea\").stream().toList())");
    assertThat(Warnings.take()).hasSize(2);
    site.cache().report().assertNoFindings();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/eager/posts?page=1&view=both",
        "/eager/tested",
        "/eager/writing",
        "/eager/caught",
        "/eager/constant",
        "/lazy/posts?page=1"
      })
  void thereIsNoFindingWhereLazyWouldBeWrongOrSaveNothing(String url) {
    site.guest().get(url);
    site.guest().get(url).wasHit();

    assertThat(findings()).isEmpty();
  }

  @Test
  void capturedFreeTextIsAnUnboundedKey() {
    for (int n = 0; n < 12; n++) {
      site.guest().get("/lazy/search?q=green+tea+" + (char) ('a' + n));
    }

    assertThat(findings())
        .anySatisfy(
            finding ->
                assertThat(finding.toString())
                    .contains("unbounded-key", "captured value 1 of posts", "free text"));
  }
}
