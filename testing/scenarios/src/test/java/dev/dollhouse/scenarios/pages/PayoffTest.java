package dev.dollhouse.scenarios.pages;

import static dev.dollhouse.scenarios.pages.Handler.header;
import static dev.dollhouse.scenarios.pages.Handler.hello;
import static dev.dollhouse.scenarios.pages.Handler.helloAfter;
import static dev.dollhouse.scenarios.pages.Handler.showing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.report.Finding;
import dev.dollhouse.scenarios.site.Jetty;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.servlet.DollhouseInitializer;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A page rule that does not pay off gives one warning, and the line that it names brings hits. */
class PayoffTest {
  private static final int REQUESTS = 110;
  private static final ThreadLocal<String> TRACE = new ThreadLocal<>();
  private static final Handler NOTHING = (request, response) -> {};

  /** An application with one page, and how its nth guest asks for that. */
  record Case(
      String cause,
      String line,
      Handler filter,
      Handler page,
      BiFunction<Browser, Integer, Reply> visit) {
    @Override
    public String toString() {
      return cause;
    }
  }

  private static Reply plainly(Browser guest, int number) {
    return guest.get("/news");
  }

  static Stream<Case> cases() {
    return Stream.of(
        new Case(
            "the cookie `theme`; the cookie `ab`",
            "dollhouse.guest.cookies=theme,ab",
            NOTHING,
            hello(),
            (guest, n) ->
                (n % 2 == 0 ? guest : guest.cookie("ab", "1"))
                    .cookie("theme", "dark")
                    .get("/news")),
        new Case(
            "the session attribute `captcha`",
            "dollhouse.guest.session-attributes=captcha",
            (request, response) -> request.getSession().setAttribute("captcha", "3+4"),
            hello(),
            PayoffTest::plainly),
        new Case(
            "the header `x-auth-proxy`",
            "dollhouse.guest.ignore=header:x-auth-proxy",
            NOTHING,
            hello(),
            (guest, n) -> guest.header("X-Auth-Proxy", "edge").get("/news")),
        new Case(
            "the header `x-hop`",
            "dollhouse.guest.ignore=header:x-hop",
            (request, response) ->
                request.setAttribute("logged", request.getHeader("X-Hop") != null),
            hello(),
            (guest, n) -> guest.header("X-Hop", UUID.randomUUID().toString()).get("/news")),
        new Case(
            "the header `referer`",
            "dollhouse.guest.ignore=header:referer",
            NOTHING,
            showing(request -> request.getHeader("Referer")),
            (guest, n) -> guest.header("Referer", "/" + n).get("/news")),
        new Case(
            "the cookie `_ga`",
            "dollhouse.guest.ignore=cookie:_ga",
            NOTHING,
            showing(
                request ->
                    request.getCookies() == null || request.getCookies()[0].getValue().isEmpty()),
            (guest, n) -> guest.cookie("_ga", "GA" + n).get("/news")),
        new Case(
            "the parameter `src`",
            "dollhouse.guest.ignore=param:src",
            NOTHING,
            hello(),
            (guest, n) -> guest.get("/news?src=" + n)),
        new Case(
            "the client's address",
            "dollhouse.guest.ignore=address",
            NOTHING,
            showing(request -> request.getRemoteAddr().isEmpty()),
            (guest, n) -> guest.header("X-Real-IP", "192.0.2." + n).get("/news")),
        new Case(
            "the request attribute `startedAt`",
            "dollhouse.ignore=startedAt",
            (request, response) -> request.setAttribute("startedAt", System.nanoTime()),
            showing(request -> request.getAttribute("startedAt") == null),
            PayoffTest::plainly),
        new Case(
            "PayoffTest.TRACE`",
            "dollhouse.shared-thread-locals=" + PayoffTest.class.getName() + ".TRACE",
            (request, response) -> TRACE.set(UUID.randomUUID().toString()),
            hello(),
            PayoffTest::plainly));
  }

  static Stream<Arguments> casesInEachMode() {
    return cases()
        .flatMap(each -> Stream.of(Arguments.of(each, "prod"), Arguments.of(each, "dev")));
  }

  @BeforeEach
  void forgetWarnings() {
    Warnings.take();
  }

  private static Application start(Handler filter, Handler page, String... lines) throws Exception {
    return new Application(
        new Jetty(),
        builder -> {
          builder.set("dollhouse.pages", "/* 1h");
          Stream.of(lines)
              .map(line -> line.split("=", 2))
              .forEach(line -> builder.set(line[0], line[1]));
        },
        (context, cache) -> {
          new DollhouseInitializer(cache).onStartup(Set.of(), context);
          Filter first =
              (request, response, chain) -> {
                try {
                  Application.servlet(filter).service(request, response);
                  chain.doFilter(behindProxy((HttpServletRequest) request), response);
                } finally {
                  TRACE.remove();
                }
              };
          context.addFilter("first", first).addMappingForUrlPatterns(null, true, "/*");
          context.addServlet("pages", Application.servlet(page)).addMapping("/");
        });
  }

  private static HttpServletRequest behindProxy(HttpServletRequest request) {
    String client = String.valueOf(request.getHeader("X-Real-IP"));
    return new HttpServletRequestWrapper(request) {
      @Override
      public String getRemoteAddr() {
        return client;
      }
    };
  }

  private static void visit(int times, IntConsumer visit) {
    for (int n = 0; n < times; n++) {
      visit.accept(n);
    }
  }

  @ParameterizedTest
  @MethodSource("casesInEachMode")
  void oneWarningNamesTheCauseAndTheLine(Case given, String mode) throws Exception {
    try (Application application = start(given.filter, given.page, "dollhouse.mode=" + mode)) {
      visit(REQUESTS, n -> given.visit.apply(application.guest(), n).hasStatus(200));

      // Dev mode also has a finding about a query that fills the store.
      assertThat(Warnings.take())
          .filteredOn(warning -> !warning.contains("`query`"))
          .singleElement()
          .asString()
          .contains("page /*", '`' + given.line + '`');
      if (mode.equals("dev")) {
        assertThat(application.cache.report().findings())
            .filteredOn(finding -> Set.of("mostly-bypassed", "never-reused").contains(finding.id()))
            .singleElement()
            .extracting(Finding::toString)
            .asString()
            .contains("page /*", given.cause, given.line);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void theLineBringsHits(Case given) throws Exception {
    try (Application application = start(given.filter, given.page, given.line)) {
      given.visit.apply(application.guest(), 0).wasStored();
      visit(REQUESTS, n -> given.visit.apply(application.guest(), n + 1).wasHit());

      Warnings.assertNone();
    }
  }

  /** The setting would show one guest's output to the next. */
  @ParameterizedTest
  @CsvSource({
    "thread-local, 2, prod", "thread-local, 1000, prod", "attribute, 2, prod",
        "attribute, 1000, prod",
    "thread-local, 2, dev", "thread-local, 1000, dev", "attribute, 2, dev", "attribute, 1000, dev"
  })
  void noSettingIsOfferedForWhatThePageShows(String kind, int outputs, String mode)
      throws Exception {
    var visits = new AtomicInteger();
    Handler filter =
        (request, response) -> {
          String visit = String.valueOf(visits.incrementAndGet());
          if (kind.equals("attribute")) {
            request.setAttribute("visit", visit);
          } else {
            TRACE.set(visit);
          }
        };
    Handler page =
        showing(
            request -> {
              String visit =
                  kind.equals("attribute") ? (String) request.getAttribute("visit") : TRACE.get();
              return Integer.parseInt(visit) / 2 % outputs;
            });
    try (Application application = start(filter, page, "dollhouse.mode=" + mode)) {
      visit(REQUESTS, n -> application.guest().get("/news").hasStatus(200));

      assertThat(String.join("\n", Warnings.take()))
          .containsAnyOf("The output changes with it", "The page depends on it")
          .doesNotContain("shared-thread-locals", "dollhouse.ignore");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Cache-Control: no-cache | the response says no-cache       | add ignore-no-cache to the rule for /*
          Set-Cookie: last=1      | the page sets the cookie `last`  | dollhouse.guest.cookies=last
          Cache-Control: private  | the response says private        | Stop sending that to guests
          """)
  void aReplyThatIsNeverStoredIsExplained(String line, String cause, String fix) throws Exception {
    try (Application application = start(NOTHING, helloAfter(header(line)))) {
      visit(REQUESTS, n -> application.guest().get("/news/" + n));

      Warnings.assertOne(
          "page /* is nearly always bypassed, with 0 hits in 20 requests", cause, fix);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "lastPage, dollhouse.guest.session-attributes=lastPage",
    "scopedTarget.search, the session-scoped bean `search`"
  })
  void aPageThatChangesTheSessionNamesTheAttribute(String name, String words) throws Exception {
    try (Application application =
        start(
            NOTHING,
            helloAfter((request, response) -> request.getSession().setAttribute(name, "news")))) {
      visit(REQUESTS, n -> application.guest().get("/news"));

      Warnings.assertOne(words);
    }
  }

  @Test
  void aRuleThatStopsPayingOffIsReportedToo() throws Exception {
    try (Application application = start(NOTHING, hello())) {
      visit(100, n -> application.guest().get("/news"));
      visit(REQUESTS, n -> application.guest().cookie("new-widget", "1").get("/news"));

      Warnings.assertOne("dollhouse.guest.cookies=new-widget");
    }
  }

  @Test
  void eachCauseHasItsWarningAndASignedInVisitorNone() throws Exception {
    try (Application application =
        start(
            (request, response) ->
                Optional.ofNullable(request.getHeader("From"))
                    .ifPresent(name -> request.getSession().setAttribute("loginUser", name)),
            hello())) {
      visit(30, n -> application.guest().header("From", "ann").cookie("tab", "1").get("/news"));
      Warnings.assertNone();

      visit(60, n -> application.guest().cookie("theme", "dark").get("/news"));
      Warnings.assertOne("`dollhouse.guest.cookies=theme`");
      visit(60, n -> application.guest().cookie("font", "large").get("/news"));
      Warnings.assertOne("`dollhouse.guest.cookies=font`");
    }
  }

  @ParameterizedTest
  @CsvSource({"X-Tenant, 200", "X-Region, 50"})
  void aColdSiteWithAPageForEachTenantOrRegionGivesNoWarning(String header, int values)
      throws Exception {
    try (Application application = start(NOTHING, showing(request -> request.getHeader(header)))) {
      visit(
          2 * values, n -> application.guest().header(header, "number " + n % values).get("/news"));

      Warnings.assertNone();
    }
  }

  @Test
  void soundTrafficGivesNoWarning() throws Exception {
    try (Application application =
        start(NOTHING, showing(request -> request.getRequestURI() + request.getQueryString()))) {
      visit(100, n -> application.guest().get("/news/" + n).wasStored());
      visit(100, n -> application.guest().get("/news?id=" + n).wasStored());
      visit(
          200,
          n ->
              (n % 3 == 0 ? application.guest() : application.guest().cookie("login", "ann"))
                  .get("/news/1"));

      Warnings.assertNone();
    }
  }

  @Test
  void aCrawlGivesNoWarningOfARuleThatHasPaidOff() throws Exception {
    try (Application application = start(NOTHING, hello())) {
      visit(200, n -> application.guest().get("/news"));
      visit(1100, n -> application.guest().get("/news/" + n));

      Warnings.assertNone();
    }
  }

  @Test
  void whatASoundApplicationMeetsTooIsReportedOnceItNeverEnds() throws Exception {
    try (Application application = start(NOTHING, hello())) {
      visit(1000, n -> application.guest().get("/news/" + n));

      Warnings.assertOne("stores pages that are not hit", "each address is asked for only once");
    }
  }
}
