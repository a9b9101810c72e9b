package dev.dollhouse.scenarios.lazy;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.scenarios.jsp.SpringJspViews;
import dev.dollhouse.scenarios.site.Container;
import dev.dollhouse.scenarios.site.Site;
import dev.dollhouse.scenarios.thymeleaf.SpringViews;
import java.io.IOException;
import java.util.function.Consumer;
import nz.net.ultraq.thymeleaf.layoutdialect.LayoutDialect;

/** The blog's templates in each view technology. */
enum BlogSite {
  THYMELEAF(
      "<th:block th:each='p : ${posts}'>[[${p.title}]]</th:block>",
      "<th:block layout:decorate='~{frame}'><th:block layout:fragment='content'>%s</th:block></th:block>",
      "[[${{issue.day}}]] <th:block th:object='${issue}'><input th:field='*{day}'/></th:block>"),
  JSP(
      "<c:forEach var='p' items='${posts}'>${p.title}</c:forEach>",
      "<t:layout>%s</t:layout>",
      "<%@ taglib prefix='form' uri='http://www.springframework.org/tags/form' %><spring:bind path='issue.day'>${status.value}</spring:bind> <form:input path='issue.day'/>");

  /** Markup that is longer than any container's response buffer. */
  static final String MENU = "<i>Menu</i>".repeat(4000);

  private final String titles;
  private final String inLayout;
  private final String boundDay;

  BlogSite(String titles, String inLayout, String boundDay) {
    this.boundDay = boundDay;
    this.titles = titles;
    this.inLayout = inLayout;
  }

  Site start(Container container, Consumer<FragmentCache.Builder> settings) throws Exception {
    var site =
        new Site(
            container,
            this == JSP
                ? new SpringJspViews(BlogController.class)
                : new SpringViews("blocks/thymeleaf", BlogController.class, LayoutDialect.class),
            Site.Filters.REGISTERED,
            settings);
    String block = "<cache:fragment ttl='1h' name='list'>" + titles + "</cache:fragment>";
    write(site, "list", block);
    write(site, "issue", "<cache:fragment ttl='1h'>" + boundDay + "</cache:fragment>");
    write(site, "plain", "<h1>Blog</h1>" + titles);
    write(site, "long", MENU + (this == JSP ? "<% out.flush(); %>" : "") + block + MENU);
    write(site, "both", block + titles);
    write(site, "framed", inLayout.formatted(titles));
    write(site, "sorry", "Sorry: [[${why}]][[${title}]]");
    site.write(
        "frame.html",
        "<main><cache:fragment ttl='1h'><th:block layout:fragment='content'></th:block></cache:fragment></main>");
    return site;
  }

  void write(Site site, String view, String source) throws IOException {
    if (this == JSP) {
      site.write(
          view + ".jsp",
          "<%@ include file=\"/WEB-INF/page.jspf\" %>" + source.replaceAll("\\[\\[|]]", ""));
    } else {
      site.write(view + ".html", source);
    }
  }
}
