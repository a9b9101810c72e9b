package dev.dollhouse.scenarios.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Container;
import dev.dollhouse.scenarios.site.Warnings;
import java.io.IOException;
import java.text.MessageFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.support.AbstractMessageSource;
import org.springframework.context.support.ReloadableResourceBundleMessageSource;
import org.springframework.core.Ordered;
import org.springframework.http.MediaType;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;
import org.springframework.web.servlet.LocaleResolver;
import org.springframework.web.servlet.View;
import org.springframework.web.servlet.ViewResolver;
import org.springframework.web.servlet.function.RequestPredicates;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;
import org.springframework.web.servlet.i18n.AcceptHeaderLocaleResolver;
import org.springframework.web.servlet.i18n.CookieLocaleResolver;
import org.springframework.web.servlet.i18n.SessionLocaleResolver;
import org.springframework.web.servlet.view.InternalResourceView;

/** Guest pages of Spring MVC without Boot, each beside an uncached twin. A warning fails a test. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class MvcSuite {
  private static final String[] LANGUAGES = {"en", "en-US,en;q=0.9", "de"};
  private static final String BLOCK = "<cache:fragment ttl=\"1h\">%s</cache:fragment>";

  private MvcTwins twins;

  /** Returns a new instance on each call. */
  abstract Container container();

  @BeforeAll
  final void start() throws Exception {
    Warnings.take();
    twins = new MvcTwins(this::container);
  }

  @AfterEach
  final void refuseWarnings() {
    Warnings.assertNone();
  }

  @AfterAll
  final void stop() throws Exception {
    twins.close();
  }

  @Test
  void aJspInALayoutTagHitsForNewGuestsBehindTheInitializersFilters() throws IOException {
    String url =
        twins.view(
            "jsp",
            "<shop:layout>${tenant} "
                + BLOCK.formatted("<a href=\"<c:url value='/tea'/>\">${product.name}</a>")
                + "</shop:layout>");

    for (String status : List.of(Reply.STORED, "hit")) {
      assertThat(twins.get(url).says(status).text())
          .isEqualTo(
              "<main>acme<a href=\"/shop/tea\">Tea</a></main><a href=\"/shop/cart\">Cart</a>");
      assertThat(twins.get(url, guest -> guest.header("X-Tenant", "globex")).says(status).text())
          .contains("globex");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          html; <a href="#top" style="color:#fff" th:href="@{/cart}">[[${product.name}]]</a>  ; 1
          html; [[#{shop}]] [[#{welcome(${tenant})}]] [[#{${'sh' + 'op'}}]]                   ; 1
          html; <a href="#root" class="form-errors" onclick="$('#locale').hide()">Top</a>     ; 1
          html; [[#{name('Bela', 'Bartok')}]]                                                 ; 2
          jsp ; <html xmlns:og="http://ogp.me/ns#"><script>appConfig.debug</script></html>    ; 1
          jsp ; ${requestScope['jakarta.servlet.jsp.jstl.fmt.locale.request']}                ; 3
          html; [[#{items(3)}]]                                                               ; 1
          html; [[${#dates.format(date, 'yyyy-MM-dd')}]] [[${#temporals.format(day, 'd.M.yyyy')}]]; 1
          html; [[${#numbers.formatDecimal(price, 1, 'COMMA', 2, 'POINT')}]]                  ; 1
          html; [[${#strings.toUpperCase(tenant)}]] [[${#numbers.sequence(1, 2).length}]]     ; 1
          html; <p cache:ttl="1h">[[#{shop}]] [[${#dates.format(date, 'yyyy')}]]</p>          ; 1
          html; [[#{hello}]]                                                                  ; 2
          html; [[${#messages.msg('hello')}]]                                                 ; 2
          html; <p cache:ttl="1h">[[#{hello}]]</p>                                            ; 2
          html; [[#{items(1234)}]]                                                            ; 2
          html; [[${#numbers.formatDecimal(price, 1, 2)}]]                                    ; 2
          html; <p cache:ttl="1h">[[#{items(1234)}]]</p>                                      ; 3
          html; [[#{absent}]]                                                                 ; 3
          html; [[${#locale}]]                                                                ; 3
          html; [[${#ctx.locale}]]                                                            ; 3
          html; [[${#dates.format(date, 'MMMM')}]]                                            ; 3
          html; [[${#numbers.formatCurrency(price)}]]                                         ; 3
          html; [[${{day}}]]                                                                  ; 3
          html; <p cache:ttl="1h">[[${{day}}]]</p>                                            ; 3
          jsp ; <shop:layout>${product.name}</shop:layout>                                    ; 1
          jsp ; <fmt:message key="shop"/> <spring:message code="shop"/>                       ; 1
          jsp ; <fmt:formatDate value="${date}" pattern="yyyy-MM-dd"/>                        ; 1
          jsp ; <cache:fragment ttl="1h"><fmt:message key="shop"/>${tenant}</cache:fragment>  ; 1
          jsp ; <fmt:message key="hello"/>                                                    ; 2
          jsp ; <spring:url value="/"/>/<spring:message code="hello"/>                         ; 2
          jsp ; <fmt:formatNumber value="${price}"/>                                          ; 2
          jsp ; <fmt:message key="${'hello'}"/>                                               ; 3
          jsp ; <fmt:message key="items"><fmt:param value="${price}"/></fmt:message>          ; 3
          jsp ; <shop:day/>                                                                   ; 3
          jsp ; ${pageContext.response.locale}                                                ; 3
          jsp ; <spring:eval expression="day"/>                                               ; 3
          """)
  void languagesShareAPageWhereItsViewGivesThemTheSame(String kind, String source, int copies)
      throws IOException {
    assertThat(twins.copiesFor(twins.view(kind, source), LANGUAGES)).isEqualTo(copies);
  }

  @ParameterizedTest
  @CsvSource({"html, motto, 1", "html, language, 3", "jsp, motto, 1", "jsp, language, 3"})
  void aPageKnowsWhetherTheCodeThatABlocksHitSkipsUsedTheLocale(
      String kind, String method, int copies) throws IOException {
    String url = twins.view(kind, skipping(kind, method));

    assertThat(twins.copiesFor(url, LANGUAGES)).isEqualTo(copies);
    assertThat(twins.copiesFor(url + "?page=2", LANGUAGES)).isEqualTo(copies);
  }

  private static String skipping(String kind, String method) {
    String call = "${words." + method + "()}";
    return "<cache:fragment ttl='1h' ignore='words'>"
        + (kind.equals("jsp") ? call : "[[" + call + "]]")
        + "</cache:fragment>";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          html; <form th:object="${order}"><input th:field="*{boxes}"><i th:errors="*{boxes}"></i></form>
          jsp ; <form:form modelAttribute="order"><form:input path="boxes"/><form:errors path="boxes"/></form:form>
          """)
  void aFormHasOneCopyUntilItShowsAnError(String kind, String source) throws IOException {
    String url = twins.view(kind, source).replace("/view/", "/form/");

    assertThat(twins.copiesFor(url, LANGUAGES)).isEqualTo(1);
    assertThat(twins.copiesFor(url + "?boxes=10", LANGUAGES)).isEqualTo(3);
    assertThat(twins.getIn(url + "?boxes=10", "de").text()).contains("Hallo");
  }

  @Test
  void aForwardToWhatIsNoViewHasOneCopy() {
    assertThat(twins.copiesFor("/welcome", LANGUAGES)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"view", "text"})
  void anErrorPageIsNotStoredEvenWithStatus200(String how) {
    twins.get("/failing/" + how).shows("Sorry").wasNotStored("the application failed");
    twins.get("/failing/" + how).shows("Well again").wasStored();
  }

  @Test
  void turkishHasItsOwnCapitals() throws IOException {
    assertThat(
            twins.copiesFor(
                twins.view("html", "[[${#strings.toUpperCase('title')}]]"), "en", "tr", "de"))
        .isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"holder", "request", "argument"})
  void aControllerThatAsksForTheLocaleHasAPageForEach(String how) {
    assertThat(twins.copiesFor("/asking/" + how, LANGUAGES)).isEqualTo(3);
  }

  @Test
  void varyNamesTheLanguageOnlyIfItCouldMatter() throws IOException {
    assertThat(twins.get(twins.view("html", "Hello")).header("Vary"))
        .doesNotContain("Accept-Language");
    assertThat(twins.get(twins.view("html", "[[#{hello}]]")).header("Vary"))
        .contains("Accept-Language");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          html; <div th:replace="~{html/NAME-part}"></div>
          html; <div th:insert="html/NAME-part :: p"></div>
          html; <div th:insert="~{${part} :: p(a=${#ids.seq('n')})}"></div>[[${#ids.seq('n')}]]
          html; <div th:replace="${price > 1} ? ~{html/NAME-part :: p} : ~{html/absent :: p}"></div>
          html; <div th:with="content=~{html/NAME-part :: p}"><i th:replace="${content} ?: _"></i></div>
          html; <div cache:ttl="1h"><i th:replace="~{${part} :: p}"></i></div>
          html; <div th:replace="${nobody != null} ? ~{${nobody.menu}} : ~{html/NAME-part :: p}"></div>
          html; <html layout:decorate="~{html/NAME-part}"><body></body></html>
          html; <div layout:insert="~{html/NAME-part :: p}"></div>
          jsp ; <jsp:include page="NAME-part.jsp"/>
          jsp ; <%@ include file="NAME-part.jsp" %>
          jsp ; <jsp:forward page="NAME-part.jsp"/>
          jsp ; <cache:fragment ttl="1h"><jsp:include page="NAME-part.jsp"/></cache:fragment>
          """)
  void aPageFollowsEachTemplateThatItIsMadeFrom(String kind, String source) throws IOException {
    String url = twins.view(kind, source);
    String view = url.substring("/view/".length());
    String part = "<html><body><p>%s</p></body></html>";
    twins.write(view + "-part." + kind, part.formatted("Old"));
    assertThat(twins.copiesFor(url, LANGUAGES)).isEqualTo(1);
    // This one's block, if it has one, is a hit.
    twins.get(url + "?page=2").wasStored();

    twins.write(
        view + "-part." + kind,
        part.formatted(
            kind.equals("jsp")
                ? "<fmt:formatNumber value='1.5'/>"
                : "[[${#numbers.formatDecimal(1.5, 1, 1)}]]"));

    assertThat(twins.copiesFor(url, LANGUAGES)).isEqualTo(2);
    assertThat(twins.copiesFor(url + "?page=2", LANGUAGES)).isEqualTo(2);
    twins.write(view + '.' + kind, "New");
    twins.get(url).shows("New").wasStored();
  }

  @ParameterizedTest
  @ValueSource(strings = {"html", "jsp"})
  void aReloadThatChangesNothingKeepsThePage(String kind) throws IOException {
    String url = twins.view(kind, "Hello");
    twins.get(url).wasStored();

    twins.view(kind, "Another view");

    twins.get(url).wasHit();
  }

  @Test
  void aPageFollowsItsTagFilesAndMessages() throws IOException {
    twins.write("WEB-INF/tags/note.tag", "Old");
    twins.write("messages_fr.properties", "hello=Bonjour");
    String jsp = twins.view("jsp", "<shop:note/> <fmt:message key='hello'/>");
    String html = twins.view("html", "[[#{hello}]]");
    List.of(jsp, html).forEach(url -> twins.getIn(url, "fr").wasStored());

    twins.write("messages_fr.properties", "hello=Salut");
    List.of(jsp, html).forEach(url -> assertThat(twins.getIn(url, "fr").text()).contains("Salut"));
    twins.write("WEB-INF/tags/note.tag", "New");
    assertThat(twins.getIn(jsp, "fr").text()).contains("New");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<div th:utext='~{html/NAME-part :: p}'></div>",
        "<div th:with='name=${part}'><i layout:insert='~{${name} :: p}'></i></div>"
      })
  void aPageFollowsATemplateThatIsPrintedOrKnownOnlyLate(String source) throws IOException {
    String url = twins.view("html", source);
    String part = url.substring("/view/".length()) + "-part.html";
    twins.write(part, "<p>Old</p>");
    twins.get(url).wasStored();
    twins.get(url).wasHit();

    twins.write(part, "<p>[[${#locale}]]</p>");

    assertThat(twins.copiesFor(url, LANGUAGES)).isPositive();
  }

  @Test
  void whatOneHandlerPassesOverAnotherOfItsRouteMayLookFor() {
    twins.get("/cookies/1", guest -> guest.cookie("_fbp", "1")).wasStored();
    twins.get("/cookies/1").wasHit();

    twins.get("/cookies/2", guest -> guest.cookie("_fbp", "1")).shows("true");
    twins.get("/cookies/2").shows("false");
  }

  @Test
  void springsFilterForForwardedHeadersKeysOnlyThose() throws IOException {
    String url = twins.view("html", "<a th:href='@{/cart}'></a>");

    twins
        .get(url, guest -> guest.header("X-Forwarded-Prefix", "/a").header("CF-IPCountry", "NO"))
        .wasStored();
    twins.get(url, guest -> guest.header("X-Forwarded-Prefix", "/b")).wasStored();
    twins
        .get(url, guest -> guest.header("X-Forwarded-Prefix", "/a").header("CF-IPCountry", "PE"))
        .wasHit();
  }

  @Configuration(proxyBeanMethods = false)
  static class Functions {
    @Bean
    RouterFunction<ServerResponse> routes() {
      return RouterFunctions.route()
          .GET(
              "/function",
              RequestPredicates.accept(MediaType.TEXT_HTML),
              request -> ServerResponse.ok().body(request.headers().firstHeader("User-Agent")))
          .GET("/function", request -> ServerResponse.ok().body("{}"))
          .build();
    }
  }

  @Test
  void aFunctionalRouteSeesTheHeadersAndCostsControllersNoHits() throws Exception {
    try (var site = new MvcTwins(this::container, Functions.class)) {
      for (String status : List.of(Reply.STORED, "hit")) {
        site.get(
                "/function",
                guest -> guest.header("Accept", "text/html").header("User-Agent", "phone"))
            .shows("phone")
            .says(status);
        site.get(
                "/function",
                guest -> guest.header("Accept", "text/html").header("User-Agent", "desk"))
            .shows("desk")
            .says(status);
        site.get("/function", guest -> guest.header("Accept", "application/json"))
            .shows("{}")
            .says(status);
      }
      String url = site.view("html", "Hello");
      assertThat(site.copiesFor(url, LANGUAGES)).isEqualTo(1);
      site.get(url, guest -> guest.header("User-Agent", "phone").header("Referer", "/news"))
          .wasHit();
    }
  }

  /** Has messages that need the request of the servlet. */
  @Configuration(proxyBeanMethods = false)
  static class Branded {
    Branded(ApplicationContext beans) {
      beans
          .getParent()
          .getBean(ReloadableResourceBundleMessageSource.class)
          .setParentMessageSource(
              new AbstractMessageSource() {
                @Override
                protected MessageFormat resolveCode(String code, Locale locale) {
                  var request =
                      ((ServletRequestAttributes) RequestContextHolder.currentRequestAttributes())
                          .getRequest();
                  return new MessageFormat(request.getHeader("X-Brand") + ' ' + locale);
                }
              });
    }
  }

  @Test
  void aPageWhoseMessagesALookupCannotFindHitsFromItsThirdRender() throws Exception {
    try (var site = new MvcTwins(this::container, Branded.class)) {
      String url = site.view("html", "[[#{brand}]]");
      Stream.of(1, 2).forEach(unused -> site.get(url));

      assertThat(site.copiesFor(url, LANGUAGES)).isEqualTo(3);
      site.get(url, guest -> guest.header("Accept-Language", "de").header("X-Brand", "Holm"))
          .shows("Holm de");
    }
  }

  @Test
  void aControllerSeesTheConsentCookieAndAllHeaders() {
    for (String status : List.of(Reply.STORED, "hit")) {
      twins.get("/consent").shows("banner").says(status);
      twins
          .get("/consent", guest -> guest.cookie("cookieconsent_status", "allow"))
          .shows("allow")
          .says(status);
      twins.get("/headers").shows("").says(status);
      twins.get("/headers", guest -> guest.header("Referer", "/news")).shows("/news").says(status);
      twins.get("/headers", guest -> guest.header("X-Plan", "gold")).shows("gold").says(status);
    }
  }

  @Configuration(proxyBeanMethods = false)
  static class LocaleInCookie {
    @Bean
    LocaleResolver localeResolver() {
      return new CookieLocaleResolver("lang");
    }
  }

  @Test
  void aLanguageThatWasChosenByCookieHasItsOwnPage() throws Exception {
    try (var site = new MvcTwins(this::container, LocaleInCookie.class)) {
      for (String url :
          List.of(
              site.view("html", "[[#{hello}]]"),
              site.view("jsp", BLOCK.formatted("<fmt:message key='hello'/>")))) {
        for (String status : List.of(Reply.STORED, "hit")) {
          site.getIn(url, "en").shows("Hello").says(status);
          site.get(url, guest -> guest.header("Accept-Language", "en").cookie("lang", "de"))
              .shows("Hallo")
              .says(status);
        }
        site.get(
                url,
                guest ->
                    guest
                        .header("Accept-Language", "fr")
                        .cookie("_gid", "1")
                        .cookie("CookieConsent", "1"))
            .wasHit();
      }
      String greeting = site.view("html", "[[#{hello}]]");
      for (String status : List.of(Reply.STORED, "hit")) {
        site.get(
                greeting,
                guest ->
                    guest
                        .header("Accept-Language", "en")
                        .header("Referer", "https://suche.example/"))
            .shows("Hallo")
            .says(status);
        site.getIn(greeting, "en").shows("Hello").says(status);
      }
      String skipping = site.view("html", skipping("html", "language"));
      site.get(skipping, guest -> guest.cookie("lang", "en")).shows("en");
      assertThat(site.copiesFor(skipping, LANGUAGES)).isEqualTo(3);
      assertThat(site.copiesFor("/asking/holder", LANGUAGES)).isEqualTo(3);
      site.get(
              "/asking/holder", guest -> guest.header("Accept-Language", "en").cookie("lang", "fr"))
          .shows("fr");
    }
  }

  @Configuration(proxyBeanMethods = false)
  static class LocaleInSession {
    @Bean
    LocaleResolver localeResolver() {
      return new SessionLocaleResolver();
    }
  }

  @Configuration(proxyBeanMethods = false)
  static class OwnLocaleResolver {
    @Bean
    LocaleResolver localeResolver() {
      return new CookieLocaleResolver("lang") {};
    }
  }

  @ParameterizedTest
  @CsvSource({"false, 1, 2", "true, 3, 3"})
  void onlySpringsOwnResolversAreAskedAhead(boolean own, int ofPlain, int ofTranslated)
      throws Exception {
    try (var site =
        new MvcTwins(this::container, own ? OwnLocaleResolver.class : LocaleInSession.class)) {
      String translated = site.view("html", "[[#{hello}]]");

      assertThat(site.copiesFor(site.view("jsp", "Hello"), LANGUAGES)).isEqualTo(ofPlain);
      assertThat(site.copiesFor(translated, LANGUAGES)).isEqualTo(ofTranslated);
      site.get(translated, guest -> guest.header("Accept-Language", "en").cookie("lang", "de"))
          .shows(own ? "Hallo" : "Hello");
    }
  }

  @Configuration(proxyBeanMethods = false)
  static class TwoLanguages {
    @Bean
    LocaleResolver localeResolver() {
      var resolver = new AcceptHeaderLocaleResolver();
      resolver.setSupportedLocales(List.of(Locale.ENGLISH, Locale.GERMAN));
      resolver.setDefaultLocale(Locale.ENGLISH);
      return resolver;
    }
  }

  @Test
  void aSiteHasOneCopyForEachLanguageThatItSupports() throws Exception {
    try (var site = new MvcTwins(this::container, TwoLanguages.class)) {
      assertThat(
              site.copiesFor(
                  "/asking/argument", "en-GB", "en-US,en;q=0.5", "fr", "de-AT", "it,de;q=0.3"))
          .isEqualTo(2);
    }
  }

  @Configuration(proxyBeanMethods = false)
  static class ViewForEachLanguage {
    @Bean
    ViewResolver byLanguage() {
      return new OwnResolver();
    }
  }

  private static final class OwnResolver implements ViewResolver, Ordered {
    @Override
    public View resolveViewName(String name, Locale locale) {
      return new InternalResourceView("/jsp/" + locale.getLanguage() + ".jsp");
    }

    @Override
    public int getOrder() {
      return 0;
    }
  }

  @Test
  void aViewResolverOfTheApplicationsOwnMayGoByTheLocale() throws Exception {
    try (var site = new MvcTwins(this::container, ViewForEachLanguage.class)) {
      site.write("jsp/en.jsp", "Hello");
      site.write("jsp/de.jsp", "Hallo");

      assertThat(site.copiesFor("/view/any/name", "en", "de")).isEqualTo(2);
    }
  }
}
