package dev.dollhouse.scenarios.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Jetty;
import dev.dollhouse.servlet.DollhouseInitializer;
import dev.dollhouse.testservers.Await;
import dev.dollhouse.testservers.Redis;
import jakarta.servlet.Filter;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A node that has rendered nothing, beside one that has stored Spring MVC's guest pages. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class NewNodePagesTest {
  private Redis redis;
  private MvcApplication old;
  private MvcApplication fresh;

  @BeforeAll
  void start() throws Exception {
    redis = Redis.start();
    old = node();
    fresh = node();
  }

  private MvcApplication node() throws Exception {
    return new MvcApplication(Jetty.behindLoadBalancer(), builder -> builder.store(redis.url()));
  }

  @AfterAll
  void stop() throws Exception {
    old.close();
    fresh.close();
    redis.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          html; `<p th:text="#{hello}"/> <b cache:ttl="1h">[[${product.name}]]</b> [[${#numbers.formatDecimal(price, 1, 2)}]]`
          html; `<div layout:decorate="~{html/frame}"><p layout:fragment="main">[[#{welcome(${tenant})}]]</p></div>`
          html; `<th:block th:replace="~{html/frame :: footer}"/>`
          jsp;  `<shop:layout><spring:message code="hello"/> <fmt:formatNumber value="${price}"/></shop:layout>`
          """)
  void itHitsEachVisitorsCopy(String kind, String source) throws Exception {
    String url = write(kind, Shop.newName(), source);

    for (String language : List.of("en", "de")) {
      for (String tenant : List.of("acme", "globex")) {
        String text = get(old, url, language, tenant).text();
        settle();
        get(fresh, url, language, tenant).wasHit().shows(text);
      }
    }
  }

  @Test
  void itDoesNotHitAPageWhoseTemplateItHasInAnotherVersion() throws Exception {
    String name = Shop.newName();
    String url = write("html", name, "old");
    get(old, url, "en", "acme").wasStored();
    settle();
    get(fresh, url, "en", "acme").wasHit();

    fresh.write("html/" + name + ".html", "new");
    get(fresh, url, "en", "acme").shows("new");
  }

  @Test
  void itDoesNotHitAPageFromBeforeAFilterWasKnownToUseItsAttributes() throws Exception {
    try (Application one = decorating();
        Application other = decorating()) {
      for (Application node : List.of(one, other, one)) {
        node.guest().get("/tea").shows("Hello Tea");
        Await.until("the node has settled", node.cache.engine()::settle);
      }
      other.guest().get("/tea").wasHit().shows("Hello Tea");
    }
  }

  @Test
  void itCompressesAnotherNodesPageWithItsOwnTokens() throws Exception {
    try (Application one = withForms();
        Application other = withForms()) {
      one.guest().get("/forms?token=first").wasStored();
      Await.until("the node has settled", one.cache.engine()::settle);
      Await.until("the node has settled", other.cache.engine()::settle);

      Reply hit = other.guest().header("Accept-Encoding", "gzip").get("/forms?token=second");

      hit.wasHit().shows("<input value='second'>".repeat(50));
      assertThat(hit.header("Content-Encoding")).isEqualTo("gzip");
    }
  }

  private Application withForms() throws Exception {
    Filter tokens =
        (request, response, chain) -> {
          request.setAttribute("csrfToken", request.getParameter("token"));
          chain.doFilter(request, response);
        };
    return application(
        "param:token",
        tokens,
        Handler.showing(
            request -> ("<input value='" + request.getAttribute("csrfToken") + "'>").repeat(50)));
  }

  private Application decorating() throws Exception {
    Filter decorator =
        (request, response, chain) -> {
          chain.doFilter(request, response);
          response.getWriter().write(" " + request.getAttribute("title"));
        };
    Handler page =
        (request, response) -> {
          request.setAttribute("title", "Tea");
          response.setContentType("text/html");
          response.getWriter().write("Hello");
        };
    return application("", decorator, page);
  }

  private Application application(String ignored, Filter filter, Handler page) throws Exception {
    return new Application(
        Jetty.behindLoadBalancer(),
        builder ->
            builder
                .store(redis.url())
                .set("dollhouse.pages", "/* 1h")
                .set("dollhouse.guest.ignore", ignored),
        (context, cache) -> {
          new DollhouseInitializer(cache).onStartup(Set.of(), context);
          context.addFilter("filter", filter).addMappingForUrlPatterns(null, true, "/*");
          context.addServlet("page", Application.servlet(page)).addMapping("/");
        });
  }

  private String write(String kind, String name, String source) throws Exception {
    for (MvcApplication node : List.of(old, fresh)) {
      node.write(kind + '/' + name + '.' + kind, source);
      node.write("html/frame.html", "<main layout:fragment='main'/><footer>[[#{hello}]]</footer>");
    }
    return "/view/" + kind + '/' + name;
  }

  private static Reply get(MvcApplication node, String url, String language, String tenant) {
    return node.application
        .guest()
        .header("Accept-Language", language)
        .header("X-Tenant", tenant)
        .get(url);
  }

  private void settle() {
    for (MvcApplication node : List.of(old, fresh)) {
      Await.until("the node has settled", node.application.cache.engine()::settle);
    }
  }
}
