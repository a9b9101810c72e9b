package dev.dollhouse.scenarios.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.SharedSite;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.scenarios.thymeleaf.SpringViews;
import java.io.IOException;
import java.util.Map;
import nz.net.ultraq.thymeleaf.layoutdialect.LayoutDialect;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

/**
 * Blocks that a selector or a layout leaves out while it keeps their content. Each view is compared
 * with a twin that has no cache markup.
 */
class LeftOutBlocksTest extends SharedSite {
  private int views;

  @Controller
  static class Replies {
    @GetMapping("/reply")
    String reply(
        @RequestParam String view,
        @RequestParam String part,
        @RequestParam String team,
        Model model) {
      model.addAttribute("team", team);
      return part.isEmpty() ? view : view + " :: " + part;
    }
  }

  static class Layouts {
    @Bean
    LayoutDialect layoutDialect() {
      return new LayoutDialect().withExperimentalTitleTokens(true);
    }
  }

  @Override
  protected Views views() {
    return new SpringViews("spring", Layouts.class, Replies.class);
  }

  @BeforeAll
  void writeLayouts() throws IOException {
    site()
        .write(
            "titled.html",
            "<html><head><title layout:title='|${layoutDialectContentTitle} - Shop|'>Shop</title></head></html>");
    site().write("box.html", "<div layout:fragment='box'><p layout:fragment='content'></p></div>");
    site()
        .write(
            "frame.html",
            """
        <html><head><title layout:title-pattern="$CONTENT_TITLE - $LAYOUT_TITLE">Shop</title></head>
        <body><main class="wide" layout:fragment="content"></main><aside layout:fragment="side"></aside></body></html>""");
    site()
        .write(
            "section.html",
            """
        <html layout:decorate="~{frame}"><head><title>Section</title></head><body>
        <main layout:fragment="content"><h1>Section</h1><p layout:fragment="inner"></p></main></body></html>""");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<cache:fragment ttl='1h'><main layout:fragment='content'>[[${team}]]</main></cache:fragment>",
        "<cache:fragment ttl='1h' key='${team}' ignore='*'><main layout:fragment='content'>[[${team}]]</main></cache:fragment>",
        "<div class='x' cache:ttl='1h'>mock<main layout:fragment='content' th:with='t=${team}'>[[${t}]]</main></div>",
        "<cache:fragment ttl='1h'><main layout:fragment='content'>[[${team}]]</main><p layout:fragment='side'>Side</p></cache:fragment>",
        "<cache:fragment ttl='1h'><main layout:fragment='content' th:remove='tag'>[[${team}]]</main><p layout:fragment='side'></p></cache:fragment>"
      })
  void aBlockAroundAPagesFragmentCachesIt(String body) throws IOException {
    String view = view("<html layout:decorate='~{frame}'><body>\n" + body + "</body></html>");

    isCached(view, "");
  }

  @Test
  void aBlockAroundAFragmentKeepsItsPlaceThroughTwoLayouts() throws IOException {
    String view =
        view(
            """
        <html layout:decorate="~{section}"><body>
        <cache:fragment ttl='1h'><p layout:fragment="inner">Old [[${team}]]</p></cache:fragment></body></html>""");

    isCached(view, "");
    cache().invalidate(view + ".html:2");
    visit(view, "", "Ann").rendered(view + ".html:2");
    site().edit(view, "Old", "New");
    assertThat(guest().get(view, Map.of("team", "Ann")).html()).contains("New Ann");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<title cache:ttl='1h' th:text='${team}'>mock</title>",
        "<title cache:ttl='1h' th:utext='${team}'>mock</title>",
        "<title cache:ttl='1h'>Team [[${team}]]</title>",
        "<title cache:ttl='1h' layout:title-pattern='$LAYOUT_TITLE: $CONTENT_TITLE'>[[${team}]]</title>"
      })
  void aTitleUnderAPatternIsCached(String title) throws IOException {
    for (String layout : new String[] {"frame", "section"}) {
      isCached(
          view("<html layout:decorate='~{" + layout + "}'><head>" + title + "</head></html>"), "");
    }
  }

  @Test
  void theLayoutsOwnTitleIsCached() throws IOException {
    String layout =
        view(
            "<html><head><title layout:title-pattern='$CONTENT_TITLE - $LAYOUT_TITLE' cache:ttl='1h' th:text='${team}'></title></head></html>");
    String view =
        view("<html layout:decorate='~{" + layout + "}'><head><title>About</title></head></html>");

    assertThat(guest().get(view, Map.of("team", "Ann")).wasMiss().html())
        .contains("<title>About - Ann</title>");
    assertThat(guest().get(view).wasHit().html()).contains("<title>About - Ann</title>");
    assertThat(guest().get(view, Map.of("team", "Ben")).html())
        .contains("<title>About - Ben</title>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<cache:fragment ttl='1h'>\n  <p th:fragment='row' th:text='${team}'></p>\n</cache:fragment>",
        "<cache:fragment ttl='1h' key='${team}'><p th:fragment='other'>Other</p><hr th:fragment='row' th:id='${team}'></cache:fragment>",
        "<ul cache:ttl='1h' class='x'>\n  <li th:fragment='row' th:each='n : ${ {1, 2} }'>[[${team}]] [[${n}]]</li>\n</ul>",
        "<cache:fragment ttl='1h'><p th:fragment='row'>Team <b cache:hole th:text='${team}'></b>[[${team}]]</p></cache:fragment>"
      })
  void aBlockAroundAFragmentCachesItsReplyAndItsInsertions(String source) throws IOException {
    String view = view(source);

    isCached(view, "row");
    isCached(view, "");
    cache().clear();
    isCached(view("<ol>\n  <li th:replace='~{" + view + " :: row}'></li>\n</ol>"), "");
    cache().clear();
    isCached(view("<ol th:insert='~{" + view + " :: row}'></ol>"), "");
  }

  @Test
  void twoFragmentsInOneBlockKeepTheirOwnEntries() throws IOException {
    String view =
        view(
            "<cache:fragment ttl='1h'><p th:fragment='a'>A [[${team}]]</p><p th:fragment='b'>B [[${team}]]</p></cache:fragment>");

    isCached(view, "a");
    isCached(view, "b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      row   | <cache:fragment ttl='1h'><h1>Teams</h1><p th:fragment='row'>[[${team}]]</p></cache:fragment>                   | put cache:ttl on that element
      row   | <cache:fragment ttl='1h' key='${league}' ignore='team'><p th:fragment='row'>[[${team}]]</p></cache:fragment>   | put cache:ttl on that element
      row   | <cache:fragment ttl='1h' key='${league.id}'><p th:fragment='row'>[[${team}]]</p></cache:fragment>              | put cache:ttl on that element
      p.row | <cache:fragment ttl='1h'><p class='row'>[[${team}]]</p></cache:fragment>                                       | only the <p> on line 1
      ``    | <html layout:decorate='~{frame}'><cache:fragment ttl='1h'><p layout:fragment='content' th:text='${team}'></p></cache:fragment></html> | on the element with layout:fragment
      ``    | <html layout:decorate='~{frame}'><div th:with='t=${team}'><cache:fragment ttl='1h' key='${t}' ignore='*'><p layout:fragment='content'>[[${team}]]</p></cache:fragment></div></html> | on the element with layout:fragment
      ``    | <div layout:replace='~{box :: box}'><cache:fragment ttl='1h'><p layout:fragment='content'>[[${team}]]</p></cache:fragment></div> | on the element with layout:fragment
      ``    | <html layout:decorate='~{frame}'><head><title th:with='t=${team}' cache:ttl='1h' cache:key='${t}'>[[${team}]]</title></head></html> | Move that to <html>
          ``    | <div layout:decorate='~{box}'><cache:fragment ttl='1h'><p layout:fragment='content'>[[${team}]]</p></cache:fragment></div> | on the element with layout:fragment
          ``    | <html layout:decorate='~{titled}'><head><title cache:ttl='1h' th:text='${team}'></title></head></html> | Use layout:title-pattern
      """)
  void aBlockThatCannotBePutBackSaysSoOnce(String part, String source, String fix)
      throws IOException {
    String view = view(source);

    for (String team : new String[] {"Ann", "Ben", "Ann"}) {
      assertThat(visit(view, part, team).hadHits(0).html()).contains(team);
    }
    Warnings.assertOne(view + ".html:1", fix);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          <ol th:insert='~{%s :: #list}'></ol>    | <cache:fragment ttl='1h'><p id='list'>[[${team}]]</p></cache:fragment> | only the <p> on line 1
          <ol th:replace='%s :: p.row'></ol>      | <cache:fragment ttl='1h'><p class='row'>[[${team}]]</p></cache:fragment> | only the <p> on line 1
          <ol th:with='v=%s'><li th:insert='~{${v} :: p}'></li></ol> | <cache:fragment ttl='1h'><p>[[${team}]]</p></cache:fragment> | only the <p> on line 1
          <ol th:insert='~{%s}'></ol>             | <div layout:insert='~{box :: box}'><cache:fragment ttl='1h'><p layout:fragment='content'>[[${team}]]</p></cache:fragment></div> | on the element with layout:fragment
          """)
  void aBlockThatAnInsertionLeavesOutSaysSoOnce(String caller, String source, String fix)
      throws IOException {
    String inserted = view(source);
    String view = view(caller.formatted(inserted));
    for (String team : new String[] {"Ann", "Ben", "Ann"}) {
      assertThat(visit(view, "", team).hadHits(0).html()).contains(team);
    }
    Warnings.assertOne(inserted + ".html:1", fix);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          row | <cache:fragment ttl='1h'><h1>Teams</h1><p th:fragment='row' cache:ttl='1h'>[[${team}]]</p></cache:fragment>
      all | <div th:fragment='all'><cache:fragment ttl='1h'><h1>Teams</h1><p th:fragment='row'>[[${team}]]</p></cache:fragment></div>
      ``  | <html layout:decorate='~{frame}'><body cache:ttl='1h'><p layout:fragment='content'>[[${team}]]</p></body></html>
      """)
  void aBlockThatRunsGivesNoWarning(String part, String source) throws IOException {
    isCached(view(source), part);
  }

  private void isCached(String view, String part) {
    assertThat(visit(view, part, "Ann").wasMiss().html()).contains("Ann");
    assertThat(visit(view, part, "Ben").html()).contains("Ben");
    visit(view, part, "Ann").wasHit();
  }

  private Page visit(String view, String part, String team) {
    String query = "&part=" + part + "&team=" + team;
    return guest()
        .get("/reply?view=" + view + query)
        .shows(guest().get("/reply?view=plain-" + view + query).html());
  }

  /** Writes a view and its twin, and returns the view's name. */
  private String view(String source) throws IOException {
    String view = "view" + ++views;
    site().write(view + ".html", source);
    site()
        .write(
            "plain-" + view + ".html",
            source
                .replaceAll(" (cache:)?(ttl|key|ignore)='[^']*'| cache:hole", "")
                .replace("cache:fragment", "th:block")
                .replace("~{view", "~{plain-view"));
    return view;
  }
}
